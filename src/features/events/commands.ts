import type { Command } from "commander";
import { UsageFailure } from "../../base/failure.ts";
import { quote } from "../../base/text.ts";
import { formatTable } from "../../formats/table.ts";
import { enterInContest } from "../bots/contest-entry.ts";
import { findBot } from "../bots/store/records.ts";
import type { ArcadeSession } from "../catalog/arcade-session.ts";
import { defineTableCommand } from "../commands/table-command.ts";
import { joinEvent, leaveEvent } from "./entry.ts";
import {
  hasTieBreak,
  matchesCsv,
  matchRows,
  remarkOn,
  type StandingRow,
  standingRows,
  standingsCsv,
} from "./result-tables.ts";
import { eventRoute } from "./route.ts";
import { listEvents } from "./store/records.ts";
import { type EventState, loadEvent } from "./store/state.ts";

const NAME = ["<name>", "the event"] as const;

interface EventTable<Row> {
  rows(state: EventState): Row[];
  csv(rows: readonly Row[]): string;
  columns(rows: readonly Row[]): Readonly<Record<string, (row: Row) => string | number>>;
  readonly empty: string;
}

function defineEventTable<Row>(command: Command, { console, services }: ArcadeSession, table: EventTable<Row>): void {
  command
    .argument(...NAME)
    .option("--json", "print JSON")
    .option("--csv", "print CSV, for a spreadsheet")
    .action(async (name: string, { json, csv }: { json?: boolean; csv?: boolean }) => {
      if (json && csv) throw new UsageFailure("Give either --json or --csv.");
      const rows = table.rows(await loadEvent(services.store, name));
      if (json) return console.printJson(rows);
      if (csv) return console.printFile([table.csv(rows)]);
      const columns = table.columns(rows);
      const cells = rows.map((row) => Object.values(columns).map((cell) => cell(row)));
      console.print(rows.length === 0 ? table.empty : formatTable(Object.keys(columns), cells));
    });
}

export function defineEventCommands(program: Command, session: ArcadeSession): void {
  const { console, principal, services } = session;
  const event = program.command("event").description("join tournaments, and see their results");
  defineTableCommand(event.command("list").description("list the events"), console, {
    items: () => listEvents(services.store),
    columns: {
      NAME: ({ name }) => name,
      GAME: ({ game }) => game,
      FORMAT: ({ format }) => format,
      STATUS: ({ status }) => status,
      ENTRANTS: ({ entrants }) => entrants,
    },
    empty: "No events.",
  });
  event
    .command("join")
    .description("enter an event")
    .argument(...NAME)
    .option("--bot <bot>", "in a contest for bots, one that you have handed in")
    .action(async (name: string, options: { bot?: string }) => {
      if (options.bot !== undefined) {
        const bot = await findBot(services.store, options.bot);
        await enterInContest(session, name, bot);
        return console.print(`${bot.name} is in ${quote(name)}.`);
      }
      const notes = (await joinEvent(session, name))?.lines ?? [];
      console.print(
        [`You are in ${quote(name)}. Keep the arcade open, and you are called to your board.`, ...notes].join("\n"),
      );
    });
  event
    .command("leave")
    .description("leave an event; your results stay")
    .argument(...NAME)
    .action(async (name: string) => {
      await leaveEvent(session, name);
      console.print(`You have left ${quote(name)}.`);
    });
  event
    .command("open")
    .description("show an event's screen, where you play and watch")
    .argument(...NAME)
    .action((name: string) => session.openRoute(session, eventRoute(name)));
  defineEventTable(event.command("standings").description("list the entrants, best first"), session, {
    rows: (state) => standingRows(state, principal.moderates),
    csv: standingsCsv,
    columns: (rows) => ({
      RANK: ({ rank }) => rank,
      NAME: ({ name }) => name,
      POINTS: ({ points }) => points,
      ...(hasTieBreak(rows) && { "TIE-BREAK": ({ tieBreak = 0 }: StandingRow) => tieBreak }),
      PLAYED: ({ played }) => played,
      "": remarkOn,
    }),
    empty: "Nobody has joined yet.",
  });
  defineEventTable(event.command("matches").description("list every game, with its result"), session, {
    rows: matchRows,
    csv: matchesCsv,
    columns: () => ({
      ID: ({ id }) => id,
      ROUND: ({ round }) => round,
      PLAYERS: ({ players }) => players.join(players.length === 2 ? " v " : ", "),
      POINTS: ({ points, absent }) =>
        `${points?.join(" ") ?? "open"}${absent && points?.length === 2 ? " (forfeit)" : ""}`,
      REPLAY: ({ replay }) => replay ?? "",
    }),
    empty: "No games yet.",
  });
}
