// The page /make: keeps the link, and decides which draft is open for whom.

import "./style/base.css";
import "./style/frame.css";
import "./style/editor.css";
import "./style/homework.css";
import "./style/stage.css";
import "./style/dialogs.css";
import "./style/touch.css";
import type { Desk, Origin, StageState, Task, ToWorkshop } from "../../src/features/workshop/protocol.ts";
import type { DraftContent, Stamp } from "../../src/features/workshop/store/draft.ts";
import { Connection } from "../connection.ts";
import { allowRefusal, element } from "../dom.ts";
import { confirmPlayer, showAccount, showOffer } from "./account-dialogs.ts";
import { Bench } from "./bench.ts";
import { attempt, button, closeDialogs, fill, note, oneAtATime, openDialog, paragraph, row } from "./elements.ts";
import { saveToDisk } from "./files.ts";
import { GameSide, LIGHT, TOUCH } from "./game-side.ts";
import { showHelp } from "./help-dialog.ts";
import { Link, LinkDown } from "./link.ts";
import { OpenDraft, randomKey } from "./open-draft.ts";
import { Outbox } from "./outbox.ts";
import { showRevisions } from "./revisions-dialog.ts";
import { showStart } from "./start-dialog.ts";

const ACTIVITIES = {
  "starting Python": "Starting Python, which takes a few seconds the first time…",
  loading: "Loading…",
};

let desk: Desk | undefined;
let bench: Bench | undefined;
let arrivals = 0;
/** The players whose drafts have been offered since the page was loaded. */
const offered = new Set<number>();
const query = new URLSearchParams(location.search);
/** It is sent once, and leaves the address bar at once. */
let personalCode = query.get("as");
/** Whether the player has only just given their code, and need not be asked who they are. */
let signedIn = personalCode !== null;
query.delete("as");
setAddress(query);

const connection: Connection = new Connection({
  parameters: () => ({
    game: "make",
    zone: Intl.DateTimeFormat().resolvedOptions().timeZone,
    ...(personalCode && { as: personalCode }),
    width: String(side.size.width),
    height: String(side.size.height),
  }),
  up() {
    personalCode = null;
    // The terminal may ask for a code.
    fill(element("activity"));
    side.terminal.reset();
    connection.tell({ type: "resize", ...side.size });
  },
  down: lost,
  output: (bytes) => side.terminal.write(bytes),
  message(message) {
    side.receive(message);
    if (message.type === "end") void showEnd(message.reason);
    if (message.type !== "data") return;
    const news = link.receive(message.data as ToWorkshop);
    if (news.desk) receiveDesk(news.desk);
    if (news.stage) showStage(news.stage);
  },
});
const side = new GameSide(connection);
const link = new Link((message) => connection.tell(message));
const outbox = new Outbox(link, () => localStorage, `unsent ${location.pathname} `);

function setAddress(fields: URLSearchParams | Record<string, string>): void {
  const search = String(new URLSearchParams(fields));
  history.replaceState(null, "", `make${search && `?${search}`}`);
}

function lost(): void {
  link.lost();
  showStage({ activity: "idle" });
  showState();
}

function showStage(stage: StageState): void {
  const words = ACTIVITIES[stage.activity as keyof typeof ACTIVITIES] ?? "";
  element("activity").textContent = link.up ? (desk?.closed ?? words) : "The link is down. Reconnecting…";
  bench?.showStage(stage);
}

function describeSaving(): [state: string, words: string] {
  const unsent = bench && outbox.find(bench.draft.id);
  if (!link.up && !unsent) return ["waiting", bench ? "Saved. Reconnecting…" : "Connecting…"];
  if (!link.up)
    return outbox.stored ? ["waiting", "Offline. Kept in this browser"] : ["failed", "Offline. Keep this tab open"];
  if (unsent?.refusal) return ["failed", `Not saved yet. ${unsent.refusal}`];
  return unsent ? ["saving", "Saving…"] : ["saved", bench ? "Saved" : ""];
}

function showState(): void {
  const [className, textContent] = describeSaving();
  Object.assign(element("saved"), { className, textContent });
  element("saved").setAttribute("aria-live", className === "failed" || className === "waiting" ? "polite" : "off");
  for (const control of document.querySelectorAll<HTMLButtonElement>("[data-needs-draft]")) control.disabled = !bench;
  for (const id of ["run", "series", "hand-in"]) (element(id) as HTMLButtonElement).disabled = !bench || !!desk?.closed;
  Object.assign(element("account"), { hidden: !desk, textContent: desk?.player.name ?? "" });
  element("account").setAttribute("aria-label", `${desk?.player.name}: sign in or out`);
}

function closeDraft(): void {
  bench?.close();
  bench = undefined;
  showState();
}

function show(id: string, content: DraftContent, base: Stamp | null): void {
  if (!desk) return;
  closeDraft();
  const draft = new OpenDraft(link, outbox, desk.player.ticket, id, content, base);
  const opened = new Bench(link, draft, desk);
  bench = opened;
  draft.events.add(() => setAddress({ draft: draft.id }));
  setAddress({ draft: id });
  showState();
  // A dialog that closes gives the focus back to its button first.
  if (!TOUCH) setTimeout(() => opened.editor.focus());
  attempt(() => opened.prepare());
}

async function open(id: string): Promise<void> {
  await outbox.send();
  const unsent = outbox.find(id);
  const draft = unsent && unsent.ticket === desk?.player.ticket ? unsent.change : await link.call("load", { id });
  show(id, draft, { writer: draft.writer, edit: draft.edit });
}

async function start(origin: Origin): Promise<void> {
  await outbox.send();
  show(randomKey(), await link.call("fetch", { origin }), null);
  void outbox.send();
}

async function remove(id: string): Promise<void> {
  await outbox.send();
  if (bench?.draft.id === id) closeDraft();
  await link.call("remove", { id });
}

/** Goes on with the bot that is handed in, or with the newest draft for that game, or else begins with its starter. */
async function workOn({ name, game, bot }: Task): Promise<void> {
  const draft = desk?.drafts.find((one) => one.game === game && (bot === undefined || one.name === bot));
  const starter = (): Promise<void> => start({ from: "bot starter", game, language: "python" });
  if (draft) await open(draft.id);
  else await (bot === undefined ? starter() : start({ from: "bot", name: bot }));
  bench?.homework.choose(name);
}

async function choose(game?: string): Promise<void> {
  await outbox.send();
  const shelves = await link.call("shelves", {});
  if (desk)
    showStart(desk, shelves, { start, open, remove, account, workOn }, game ?? bench?.draft.content.game ?? undefined);
}

/** Opens what the address names, or else the newest draft, or else the choice of starters. */
async function openFirst(): Promise<void> {
  const query = Object.fromEntries(new URLSearchParams(location.search));
  const { draft: id, remix, bot, game, homework, for: botGame } = query;
  const name = bot ?? game;
  const own = desk?.drafts.find((one) => one.name === name && (one.game === null) === (bot === undefined));
  try {
    const task = homework && (await link.call("shelves", {})).tasks.find((one) => one.name === homework);
    if (task) return await workOn(task);
    if (remix) return await start({ from: "published", id: remix });
    if (name) return await (own ? open(own.id) : start({ from: bot ? "bot" : "game", name }));
    if (id) return await open(id);
  } catch (error) {
    if (error instanceof LinkDown) throw error;
    // The address may be what the last person at this computer left.
    if (!id) note((error as Error).message);
    setAddress({});
  }
  const newest = botGame === undefined ? desk?.drafts[0] : undefined;
  await (newest ? open(newest.id) : choose(botGame));
}

async function answerOffer(): Promise<void> {
  const { offer } = desk ?? {};
  if (!offer || offered.has(offer.from)) return;
  offered.add(offer.from);
  await showOffer(link, offer);
  await refreshDesk();
}

async function refreshDesk(): Promise<void> {
  receiveDesk(await link.call("desk", {}));
}

/** For a new session, or a new player in one. What this browser has not delivered goes first. */
async function arrive(): Promise<void> {
  const arrival = ++arrivals;
  if (!bench) closeDialogs(".start, .question");
  allowRefusal(link.call("look", { light: LIGHT.matches }));
  outbox.collect();
  await outbox.send();
  await refreshDesk();
  const isCurrent = (): boolean => arrival === arrivals && !!desk;
  if (desk && !bench) await confirmPlayer(link, desk, signedIn, isCurrent);
  if (!isCurrent()) return;
  signedIn = false;
  await answerOffer();
  if (isCurrent() && link.up) await (bench ? bench.prepare() : openFirst());
}

function receiveDesk(fresh: Desk): void {
  const last = desk;
  const isNew = !link.up || last?.player.ticket !== fresh.player.ticket;
  const content = bench?.draft.content;
  desk = fresh;
  link.up = true;
  if (last && last.player.ticket !== fresh.player.ticket) {
    closeDialogs();
    closeDraft();
    // A browser without cookies is a new guest at each connection, and a restored backup may give other tickets.
    if (content && (last.player.guest || last.player.name === fresh.player.name)) show(randomKey(), content, null);
  }
  if (isNew || last?.closed !== fresh.closed) element("activity").textContent = fresh.closed ?? "";
  showState();
  if (isNew) attempt(() => arrive().catch((error) => error instanceof LinkDown || Promise.reject(error)));
  else attempt(() => bench?.draft.follow(fresh));
}

/** Somebody else may be at this computer by now, so the code goes out of sight. */
async function showEnd(reason: string): Promise<void> {
  lost();
  closeDialogs();
  desk = undefined;
  closeDraft();
  for (const id of ["activity", "saved"]) fill(element(id));
  const dialog = openDialog("The workshop has closed", { required: true });
  dialog.show(
    paragraph((await side.takeLastWords()) || reason),
    paragraph("Nothing is lost: each draft is kept for the player who wrote it.", "muted"),
    row(button("Open it again", dialog.close, "primary")),
  );
  await dialog.closed;
  if (outbox.stored) location.reload();
  else connection.connect();
}

async function saveAll(): Promise<void> {
  outbox.collect();
  await outbox.send();
  if (!outbox.isEmpty) throw new Error("Some of what you typed has not reached the arcade yet. Try again in a moment.");
}

function account(): void {
  const signIn = async (code: string): Promise<readonly string[]> => {
    await saveAll();
    signedIn = true;
    const lines = await link.call("signIn", { code });
    await refreshDesk();
    return lines;
  };
  if (desk) showAccount(link, desk.player, { saveAll, signIn });
}

const run = oneAtATime(async () => {
  element("play").scrollIntoView({ block: "nearest" });
  if ((await bench?.run()) && !TOUCH && !element("mistake").hasChildNodes()) side.terminal.focus();
});
const playSeries = oneAtATime(() => bench?.playSeries());

const ACTIONS: Record<string, () => unknown> = {
  open: choose,
  download: () => bench && saveToDisk(bench.draft.content),
  help: () => bench && showHelp(bench.draft.content, bench.reference),
  account,
  async revisions() {
    const { name = "", game = null } = bench?.draft.content ?? {};
    const handedIn = await link.call("handedIn", { name, game });
    if (handedIn) showRevisions(link, handedIn, start);
    else note(`Nothing is handed in as ${name} yet. Each time that you hand it in makes a revision.`);
  },
  async "hand-in"() {
    element("hand-in").textContent = "Trying it…";
    await bench?.handIn().finally(() => (element("hand-in").textContent = "Hand in"));
  },
  run,
  series: playSeries,
};

/** With Ctrl, or a Mac's Command. The letters are the Latin ones on any layout. */
function shortcutOf(event: KeyboardEvent): (() => unknown) | undefined {
  if (!(event.ctrlKey || event.metaKey) || event.altKey || document.querySelector("dialog[open]")) return undefined;
  if (event.key === "Enter") return event.shiftKey ? playSeries : run;
  const letter = event.shiftKey ? "" : String.fromCharCode(event.keyCode);
  if (letter === "S") return outbox.send;
  if (letter === "E") return () => (bench?.editor.hasFocus ? side.terminal : bench?.editor)?.focus();
}

for (const [id, action] of Object.entries(ACTIONS)) element(id).addEventListener("click", oneAtATime(action));
addEventListener(
  "keydown",
  (event) => {
    const action = shortcutOf(event);
    if (!action) return;
    event.preventDefault();
    event.stopPropagation();
    if (!event.repeat) action();
  },
  { capture: true },
);
LIGHT.addEventListener("change", () => allowRefusal(link.call("look", { light: LIGHT.matches })));
outbox.changes.add(showState);
document.addEventListener("visibilitychange", () => document.hidden && outbox.sendNow());
addEventListener("pagehide", () => outbox.sendNow());
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
// A private window forgets its storage, so it is only the last resort.
addEventListener("beforeunload", (event) => {
  outbox.sendNow();
  if (desk && !outbox.isEmpty && (!link.up || !outbox.stored || outbox.isOverdue)) event.preventDefault();
});
connection.connect();
