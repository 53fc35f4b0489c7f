import type { Handout } from "../src/terminal/web-page.ts";
import { allowRefusal, copyText } from "./dom.ts";
import { download } from "./downloads.ts";

function button(textContent: string, click: (element: HTMLElement) => void): HTMLElement {
  const element = Object.assign(document.createElement("button"), { type: "button", textContent });
  element.addEventListener("click", () => click(element));
  return element;
}

function copyButton(label: string, text: string): HTMLElement {
  return button(label, (element) => {
    element.textContent = copyText(text) ? "Copied" : "Cannot copy";
    setTimeout(() => element.replaceChildren(label), 2000);
  });
}

/** A download's link is relative, so that it has the cookie under whatever name the page was reached. */
export function anchorFor(handout: Extract<Handout, { url: string }>): HTMLAnchorElement {
  const anchor = document.createElement("a");
  if (handout.kind !== "download")
    return Object.assign(anchor, { href: handout.url, target: "_blank", rel: "noopener" });
  anchor.addEventListener("click", (event) => {
    event.preventDefault();
    void download(handout.path, handout.file);
  });
  return Object.assign(anchor, { href: handout.path, download: handout.file, textContent: handout.file });
}

type SendFile = (name: string, base64: string) => void;

function uploadButton({ endings, limit }: Extract<Handout, { kind: "upload" }>, send: SendFile): HTMLElement {
  // A phone greys out the files whose endings it does not know.
  const accept = document.body.classList.contains("touch") ? "" : endings.join();
  const input = Object.assign(document.createElement("input"), { type: "file", accept });
  const chooser = button("Choose a file", () => input.click());
  input.addEventListener("change", async () => {
    const file = input.files?.[0];
    try {
      if (!file) return;
      const bytes = new Uint8Array(await file.slice(0, limit + 1).arrayBuffer());
      send(file.name, btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")));
    } catch {
      chooser.textContent = "Cannot read it; choose again";
    }
    // The same file may be chosen again, once it is mended.
    input.value = "";
  });
  return chooser;
}

function controlsFor(handout: Handout, send: SendFile): HTMLElement[] {
  if (handout.kind === "upload") return [uploadButton(handout, send)];
  if (handout.kind === "download") return [anchorFor(handout)];
  if (handout.kind === "text") return [copyButton("Copy", handout.text)];
  const { url } = handout;
  if (handout.kind === "link") return [copyButton("Copy link", url)];
  // Closing the share sheet rejects.
  const share = (): void => allowRefusal(navigator.share({ text: "Play with me:", url }));
  return [copyButton("Copy link", url), ...("share" in navigator ? [button("Share", share)] : [])];
}

export function showHandouts(container: HTMLElement, handouts: readonly Handout[], send: SendFile): void {
  const controls = document.createElement("div");
  controls.append(...handouts.flatMap((handout) => controlsFor(handout, send)));
  container.innerHTML = handouts.find((handout) => handout.kind === "invitation")?.svg ?? "";
  container.append(controls);
  container.hidden = handouts.length === 0;
}
