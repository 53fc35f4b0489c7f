import "@xterm/xterm/css/xterm.css";
import "./style.css";
import "./document.css";
import { Unicode11Addon } from "@xterm/addon-unicode11";
import { Terminal } from "@xterm/xterm";
import { formatRoute, parseRoute } from "../src/base/route.ts";
import { hexOf, indexed, rgbOf } from "../src/terminal/color.ts";
import { fit } from "./fit.ts";
import { Link } from "./link.ts";
import { showPad } from "./pad.ts";
import { handleTouch } from "./touch.ts";

/** The same sixteen as in exported pictures. xterm.js's own are too dim on this background. */
const NAMES = ["Black", "Red", "Green", "Yellow", "Blue", "Magenta", "Cyan", "White"];
const COLORS = Object.fromEntries(
  [...NAMES.map((name) => name.toLowerCase()), ...NAMES.map((name) => `bright${name}`)].map((name, index) => [
    name,
    hexOf(rgbOf(indexed(index))),
  ]),
);

function element(id: string): HTMLElement {
  return document.getElementById(id) as HTMLElement;
}

/** xterm.js makes style elements and knows nothing of nonces. Without one, the content security policy blocks them. */
function passNonceToStyles(): void {
  const nonce = document.querySelector<HTMLScriptElement>("script[nonce]")?.nonce;
  const create = document.createElement.bind(document);
  document.createElement = (tag: string) => Object.assign(create(tag), tag === "style" ? { nonce } : {});
}

/** Names this tab to the server, through reloads where the browser lets us keep it. */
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

passNonceToStyles();
const touch = matchMedia("(pointer: coarse)").matches;
document.body.classList.toggle("touch", touch);
const screen = element("screen");
const terminal = new Terminal({
  allowProposedApi: true,
  scrollback: 0,
  fontFamily: getComputedStyle(document.body).fontFamily,
  theme: { background: "#121212", foreground: "#e4e4e4", ...COLORS },
});
terminal.loadAddon(new Unicode11Addon());
terminal.unicode.activeVersion = "11";
terminal.open(screen);
fit(terminal, screen);

const query = new URLSearchParams(location.search);
const visit = { tab: tabId(), code: query.get("code") ?? "" };
let route = parseRoute(`${document.body.dataset.game ?? ""}${location.search}`);
/** Whether the next connection goes on with a session, wherever that has got to. */
let resuming = false;

function parameters(): Record<string, string> {
  const place = {
    ...Object.fromEntries(new URLSearchParams(formatRoute(route).split("?")[1])),
    game: route?.game ?? "",
  };
  return {
    ...visit,
    ...place,
    ...(resuming && { resume: "" }),
    width: String(terminal.cols),
    height: String(terminal.rows),
  };
}

const size = (): { width: number; height: number } => ({ width: terminal.cols, height: terminal.rows });
const link: Link = new Link({
  parameters,
  up() {
    resuming = true;
    showStatus(undefined);
    terminal.reset();
    link.tell({ type: "resize", ...size() });
    if (!touch) terminal.focus();
  },
  down: () => showStatus("The link is down. Reconnecting…"),
  output: (bytes) => terminal.write(bytes),
  message(message) {
    if (message.type === "pad") showPad(element("pad"), message.pad, type, () => terminal.focus());
    if (message.type === "address") {
      route = parseRoute(message.address);
      history.replaceState(null, "", message.address || ".");
    }
    if (message.type === "end") showStatus(message.reason, true);
  },
});
const type = (bytes: string): void => link.type(bytes);

terminal.onData(type);
terminal.onBell(ring);
terminal.onResize(() => link.tell({ type: "resize", ...size() }));
handleTouch(screen, terminal, type);
new ResizeObserver(() => fit(terminal, screen)).observe(screen);
screen.addEventListener("click", () => touch || terminal.focus());
// On a touch screen the terminal has no focus, which would open the on-screen keyboard. A real key gives it that.
document.addEventListener("keydown", (event) => {
  if (event.target !== document.body || !element("status").hidden) return;
  terminal.focus();
  if (!terminal.textarea?.dispatchEvent(new KeyboardEvent("keydown", event))) event.preventDefault();
});
document.addEventListener("visibilitychange", () => document.hidden && link.tell({ type: "hidden" }));
element("again").addEventListener("click", () => link.connect());
link.connect();
