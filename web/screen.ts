// The big screen. The server decides what is shown and sends it as HTML, in which players' text is already escaped.

import { type EncodedPicture, HEARTBEAT, type Update } from "../src/features/big-screen/update.ts";
import "./screen/frame.css";
import "./screen/lists.css";
import "./screen/bracket.css";
import "./screen/boards.css";
import "./screen/moments.css";
import { allowRefusal, element } from "./dom.ts";
import { paint } from "./picture.ts";

const RETRY_TIME = 1000;
const stage = element("stage");
const pictures: EncodedPicture[] = [];
let keys = new Set<string | undefined>();

function paintCanvases(wanted: (index: number) => boolean): void {
  for (const [index, canvas] of stage.querySelectorAll("canvas").entries()) {
    const picture = pictures[index];
    if (picture && wanted(index)) paint(canvas, picture);
  }
}

/** Makes a long title or address smaller, down to half its size. */
function shrinkToFit(box: HTMLElement | null, overflows: (box: HTMLElement) => boolean): void {
  for (let tenths = 10; box && tenths >= 5; tenths--) {
    box.style.setProperty("--fit", String(tenths / 10));
    if (!overflows(box)) return;
  }
}

function fitFrame(): void {
  shrinkToFit(document.querySelector("h1"), (title) => title.scrollWidth > title.clientWidth);
  shrinkToFit(element("join"), (panel) =>
    [panel, ...panel.children].some((part) => part.scrollHeight > part.clientHeight + 1),
  );
}

/** Makes each name that would be cut smaller, down to two thirds. All are measured first, so that the page is laid out once. */
function fitNames(): void {
  const names = [...stage.querySelectorAll<HTMLElement>(".name")];
  const shares = names.map((name) =>
    name.scrollWidth > name.clientWidth ? (name.clientWidth - 2) / name.scrollWidth : 1,
  );
  for (const [index, name] of names.entries()) {
    const share = shares[index] ?? 1;
    if (share < 1) name.style.fontSize = `${Math.max(2 / 3, share)}em`;
  }
}

/** The oldest names leave the waiting room when it is full. */
function dropOverflow(): void {
  const list = stage.querySelector("ul.arrivals");
  while (list?.lastElementChild && list.scrollHeight > list.clientHeight + 1) list.lastElementChild.remove();
}

/** Replaces the stage. An element whose `data-key` is new gets the entrance animation. */
function setStage(html: string): void {
  const keyed = (): HTMLElement[] => [...stage.querySelectorAll<HTMLElement>("[data-key]")];
  const known = keys;
  stage.innerHTML = html;
  keys = new Set(keyed().map(({ dataset }) => dataset.key));
  // The page's policy allows no style attributes.
  for (const bar of stage.querySelectorAll<HTMLElement>("[data-share]"))
    bar.style.setProperty("--share", `${bar.dataset.share}%`);
  fitNames();
  dropOverflow();
  for (const one of keyed()) one.classList.toggle("entering", !known.has(one.dataset.key));
}

function show(update: Update): void {
  if (update.scene !== undefined) document.body.dataset.scene = update.scene;
  if (update.head !== undefined) element("head").innerHTML = update.head;
  if (update.join !== undefined) element("join").innerHTML = update.join;
  if (update.head ?? update.join ?? update.scene) fitFrame();
  if (update.stage !== undefined) setStage(update.stage);
  for (const index of stage.querySelectorAll("canvas").keys()) {
    const picture = update[`picture${index}`];
    if (picture) pictures[index] = picture;
  }
  paintCanvases((index) => update.stage !== undefined || `picture${index}` in update);
}

/** Reconnects by hand: EventSource gives up when a proxy answers with an error, and never notices a silent stream. */
function listen(): void {
  const events = new EventSource(`screen.events${location.search}`);
  const restart = (): void => {
    element("link").hidden = false;
    events.close();
    clearTimeout(silence);
    setTimeout(listen, RETRY_TIME);
  };
  let silence = setTimeout(restart, 3 * HEARTBEAT);
  events.onerror = restart;
  events.onmessage = ({ data }) => {
    element("link").hidden = true;
    clearTimeout(silence);
    silence = setTimeout(restart, 3 * HEARTBEAT);
    show(JSON.parse(data));
  };
}

/** Browsers allow a wake lock only on a secure page, and release it whenever the tab is hidden. */
function stayAwake(): void {
  allowRefusal(navigator.wakeLock?.request("screen"));
}

addEventListener("resize", () => {
  fitFrame();
  paintCanvases(() => true);
});
addEventListener("dblclick", () => void document.documentElement.requestFullscreen?.());
document.addEventListener("visibilitychange", stayAwake);
stayAwake();
listen();
