import { element } from "./dom.ts";

const TOO_MANY_REQUESTS = 429;
const RETRY_TIME = 1000;
const MAX_RETRIES = 60;
const NOTE_TIME = 8000;
/** A browser may read a file some time after the click that saves it. */
const SAVING_TIME = 60_000;

/** Retries on 429, since a large export uses up the browser's rate limit for some seconds. */
async function fetchFile(path: string): Promise<Blob> {
  for (let retries = 0; ; retries++) {
    const response = await fetch(path);
    if (response.ok) return response.blob();
    const cause = await response.text();
    if (response.status !== TOO_MANY_REQUESTS || retries === MAX_RETRIES) throw new Error(cause);
    await new Promise((resolve) => setTimeout(resolve, RETRY_TIME));
  }
}

/** Saves the file, or shows why not. A plain link would fail silently. */
export async function download(path: string, file: string): Promise<void> {
  const note = Object.assign(document.createElement("p"), { textContent: `Fetching ${file}…` });
  element("notes").append(note);
  try {
    const href = URL.createObjectURL(await fetchFile(path));
    Object.assign(document.createElement("a"), { href, download: file }).click();
    setTimeout(() => URL.revokeObjectURL(href), SAVING_TIME);
    note.remove();
  } catch (error) {
    // A TypeError is how `fetch` reports a link that is down or cut.
    const cause = error instanceof Error && !(error instanceof TypeError) ? error.message : "The link was cut.";
    note.textContent = `${file} did not come. ${cause}`;
    setTimeout(() => note.remove(), NOTE_TIME);
  }
}
