import "./style.css";
import "./document.css";
import { formatRoute, parseRoute } from "../src/base/route.ts";
import { BROWSER_KEYS, NO_SCREEN, type PageState } from "../src/terminal/web-page.ts";
import { Connection } from "./connection.ts";
import { copyText, element } from "./dom.ts";
import { showHandouts } from "./handouts.ts";
import { History } from "./history.ts";
import { phoneKeyboard, shareKeys } from "./keys.ts";
import { Links } from "./links.ts";
import { showPad } from "./pad.ts";
import { Pointer } from "./pointer.ts";
import { openTerminal } from "./terminal.ts";

/** Identifies this tab to the server. The ID survives a reload if session storage is available. */
function tabId(): string {
  const fresh = crypto.getRandomValues(new Uint32Array(4)).join("-");
  try {
    sessionStorage.tab ??= fresh;
    return sessionStorage.tab;
  } catch {
    return fresh;
  }
}

function showStatus(message: string | undefined, final = false): void {
  element("status").hidden = message === undefined;
  element("message").textContent = message ?? "";
  element("again").hidden = !final;
  if (final) element("again").focus();
}

let audio: AudioContext | undefined;

function ring(): void {
  audio ??= new AudioContext();
  const tone = new OscillatorNode(audio, { type: "square", frequency: 880 });
  tone.connect(new GainNode(audio, { gain: 0.03 })).connect(audio.destination);
  tone.start();
  tone.stop(audio.currentTime + 0.05);
}

const touch = matchMedia("(pointer: coarse)").matches;
document.body.classList.toggle("touch", touch);
const screen = element("screen");
const terminal = openTerminal(screen);

const query = new URLSearchParams(location.search);
/** The personal code is sent once, and removed from the address bar and history, where the next user would find it. */
const personalCode = query.get("as");
if (personalCode !== null) {
  query.delete("as");
  history.replaceState(history.state, "", `${location.pathname}${String(query) && `?${query}`}`);
}
const visit = { tab: tabId(), code: query.get("code") ?? "" };
/** The plain page that asked for the join code. It is never another site. */
const nextPage = query.has("next") && `./${query.get("next")}`;
let route = parseRoute(`${document.body.dataset.game ?? ""}${location.search}`);
/** Whether the next connection resumes the existing session, whatever its route. */
let resuming = false;

function parameters(): Record<string, string> {
  const place = {
    ...Object.fromEntries(new URLSearchParams(formatRoute(route).split("?")[1])),
    game: route?.game ?? "",
  };
  return {
    ...visit,
    ...place,
    zone: Intl.DateTimeFormat().resolvedOptions().timeZone,
    ...(resuming ? { resume: "" } : personalCode && { as: personalCode }),
    width: String(terminal.cols),
    height: String(terminal.rows),
  };
}

const size = (): { width: number; height: number } => ({ width: terminal.cols, height: terminal.rows });
const connection: Connection = new Connection({
  parameters,
  up() {
    resuming = true;
    showStatus(undefined);
    terminal.reset();
    connection.tell({ type: "resize", ...size() });
    if (!touch) terminal.focus();
  },
  down: () => showStatus("The link is down. Reconnecting…"),
  output: (bytes) => terminal.write(bytes),
  message(message) {
    if (message.type === "pad")
      showPad(element("pad"), message.pad, type, keyboard.toggle, (text) => terminal.paste(text));
    // The join code prompt uses the text pad, so any other pad means that the code was accepted.
    if (message.type === "pad" && message.pad.kind !== "text" && nextPage) location.replace(nextPage);
    if (message.type === "screen") showScreen(message.state);
    if (message.type === "go") location.assign(message.path);
    if (message.type === "copy") copyText(message.text);
    if (message.type === "address") {
      route = parseRoute(message.address);
      linkedReplay &&= route?.replay !== undefined;
      entries.setAddress(message.address);
    }
    if (message.type === "end") {
      showStatus(message.reason, true);
      showScreen(NO_SCREEN);
    }
  },
});
const type = (bytes: string): void => connection.type(bytes);
const links = new Links(terminal);
const pointer = new Pointer(screen, terminal, links, type);
const keyboard = phoneKeyboard(terminal);
const entries = new History((direction) => {
  type(BROWSER_KEYS[direction].bytes);
  return element("status").hidden === true;
});
/** From a replay that a link opened, Back returns to the page that has the link. */
let linkedReplay = route?.replay !== undefined && !entries.belowMenu;

function showScreen({ nested, forward, mouse, handouts }: PageState): void {
  entries.setSteps(nested && !linkedReplay, forward);
  pointer.wanted = mouse;
  links.handouts = handouts;
  showHandouts(element("handouts"), handouts, (name, base64) => connection.tell({ type: "file", name, base64 }));
  // A lone Copy button leaves room for the pad's keys.
  const large = handouts.some(({ kind }) => kind === "invitation" || kind === "download" || kind === "upload");
  document.body.classList.toggle("handing", large);
}

terminal.onData(type);
terminal.onBell(ring);
terminal.onResize(() => connection.tell({ type: "resize", ...size() }));
shareKeys(terminal, links, pointer);
for (const part of [screen, element("handouts")]) part.addEventListener("click", () => touch || terminal.focus());
document.addEventListener("visibilitychange", () => document.hidden && connection.tell({ type: "hidden" }));
element("again").addEventListener("click", () => connection.connect());
connection.connect();
