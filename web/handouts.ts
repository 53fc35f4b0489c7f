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
export function anchorFor(handout: Exclude<Handout, { kind: "text" }>): HTMLAnchorElement {
  const anchor = document.createElement("a");
  if (handout.kind !== "download")
    return Object.assign(anchor, { href: handout.url, target: "_blank", rel: "noopener" });
  anchor.addEventListener("click", (event) => {
    event.preventDefault();
    void download(handout.path, handout.file);
  });
  return Object.assign(anchor, { href: handout.path, download: handout.file, textContent: handout.file });
}

function controlsFor(handout: Handout): HTMLElement[] {
  if (handout.kind === "download") return [anchorFor(handout)];
  if (handout.kind === "text") return [copyButton("Copy", handout.text)];
  const { url } = handout;
  if (handout.kind === "link") return [copyButton("Copy link", url)];
  // Closing the share sheet rejects.
  const share = (): void => allowRefusal(navigator.share({ text: "Play with me:", url }));
  return [copyButton("Copy link", url), ...("share" in navigator ? [button("Share", share)] : [])];
}

export function showHandouts(container: HTMLElement, handouts: readonly Handout[]): void {
  const controls = document.createElement("div");
  controls.append(...handouts.flatMap(controlsFor));
  container.innerHTML = handouts.find((handout) => handout.kind === "invitation")?.svg ?? "";
  container.append(controls);
  container.hidden = handouts.length === 0;
}
