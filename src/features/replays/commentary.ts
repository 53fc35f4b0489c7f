// What a replay says of the bots in it. Anybody reads of their faults; owners and moderators also read their logs.

import { Failure } from "../../base/failure.ts";
import { truncate } from "../../base/text.ts";
import { describeForfeit } from "../../runtime/outcome.ts";
import type { Session } from "../../session/session.ts";
import { codeLines } from "../../ui/reader.ts";
import type { ColorName } from "../../ui/theme.ts";
import { describeFault, type Fault, headingOf } from "../bots/store/client.ts";
import { loadLog } from "../bots/store/logs.ts";
import { type BotRecord, botsById, mayRead } from "../bots/store/records.ts";
import { loadProgram } from "../bots/store/revisions.ts";
import type { DuelGame } from "../matches/board.ts";
import { HOMEWORK_CODE, type SeatRecord, selectMatches } from "../matches/store/records.ts";
import type { Recording } from "./replay-file.ts";

const LONGEST_LINE = 160;

type Reader = Pick<Session, "principal" | "services">;

/** A text that belongs to a time of the match. */
export interface Note {
  readonly time: number;
  readonly heading: string;
  readonly text: string;
  readonly color: ColorName;
  /** Whether it tells why the game was lost. */
  readonly decisive?: boolean;
}

export interface Commentary {
  /** The sentences under the board. */
  readonly remarks: readonly string[];
  /** The bots whose logs the viewer may read. */
  readonly readable: readonly string[];
  /** In the order of time. */
  readonly notes: readonly Note[];
}

export const NO_COMMENTARY: Commentary = { remarks: [], readable: [], notes: [] };

function faultOf({ fault }: SeatRecord): Fault | null {
  return JSON.parse(fault ?? "null");
}

async function faultyLine({ services }: Reader, bot: BotRecord, seat: SeatRecord): Promise<string[]> {
  const line = faultOf(seat)?.line;
  if (!line || !seat.bot_revision) return [];
  const { source } = await loadProgram(services.store, { ...bot, revision: seat.bot_revision });
  return [`${line} │ ${truncate(codeLines(source)[line - 1]?.trim() ?? "", LONGEST_LINE)}`];
}

async function logNotes(
  reader: Reader,
  bot: BotRecord,
  matchId: number,
  seat: SeatRecord,
  end: number,
): Promise<Note[]> {
  const log = await loadLog(reader.services.store, matchId, seat.seat);
  const fault = faultOf(seat);
  const notes: Note[] = (log?.output ?? []).map((printed) => ({
    time: Math.min(printed.time, end),
    heading: headingOf(printed),
    text: printed.text,
    color: "accent",
  }));
  if (notes.length === 0) {
    const text = log ? "It printed nothing." : "What it printed in this game is no longer kept.";
    notes.push({ time: 0, heading: "Start", text, color: "muted" });
  }
  if (!fault) return notes;
  const text = [describeFault(fault), ...(await faultyLine(reader, bot, seat)), "", log?.traceback ?? ""].join("\n");
  return [...notes, { time: end, heading: `Fault on move ${fault.move}`, text, color: "red", decisive: true }];
}

/** Calls `show` with what is stored, and again each time that the game has found a bot's decisive mistake. */
export async function comment(
  reader: Reader,
  { game, replay }: Recording,
  replayId: number,
  signal: AbortSignal,
  show: (commentary: Commentary) => void,
): Promise<void> {
  const { store } = reader.services;
  const [match] = await store.read((database) =>
    selectMatches(database, (query) => query.where("replay_id", "=", replayId)),
  );
  const seats = match?.seats.filter(({ bot_id }) => bot_id !== null) ?? [];
  if (!match || seats.length === 0) return;
  const ids = seats.map(({ bot_id }) => bot_id ?? 0);
  const bots = await store.read((database) => botsById(database, ids));
  const own = seats.flatMap((seat) => {
    const bot = bots.find(({ id }) => id === seat.bot_id);
    return bot && (!bot.retired || match.code === HOMEWORK_CODE) && mayRead(reader.principal, bot) ? { seat, bot } : [];
  });
  const remarks = seats.flatMap((seat) => {
    const fault = faultOf(seat);
    return fault ? `${seat.name} ${describeForfeit(fault.kind)} on its move ${fault.move}.` : [];
  });
  const notes: Note[] = [];
  const add = ({ name }: SeatRecord, more: readonly Note[]): void => {
    for (const note of more) notes.push(own.length > 1 ? { ...note, heading: `${name}: ${note.heading}` } : note);
  };
  const readable = own.map(({ seat }) => seat.name);
  const update = (): void =>
    show({ remarks: [...remarks], readable, notes: notes.toSorted((a, b) => a.time - b.time) });
  for (const { seat, bot } of own) add(seat, await logNotes(reader, bot, match.id, seat, replay.duration));
  update();
  for (const { seat } of own.filter((one) => one.seat.points !== 1)) {
    const found = await (game as DuelGame).findMistake?.({ ...reader, signal }, replay, seat.seat).catch((error) => {
      if (!(error instanceof Failure) || signal.aborted) throw error;
      remarks.push(error.message);
    });
    if (found) {
      remarks.push(`${seat.name} threw the game away with ${found.move}.`);
      add(seat, [{ ...found, heading: "This threw the game away", color: "orange", decisive: true }]);
    }
    update();
  }
}
