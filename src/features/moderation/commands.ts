import { Argument, type Command } from "commander";
import { formatTime } from "../../base/dates.ts";
import { quote } from "../../base/text.ts";
import type { ArcadeSession } from "../catalog/arcade-session.ts";
import { logAbout } from "../commands/command-line.ts";
import { wholeNumber } from "../commands/options.ts";
import { defineLimitedCommand } from "../commands/table-command.ts";
import { pauseClosedEvents } from "../events/closed-games.ts";
import { send } from "../inbox/store/inbox.ts";
import { workKindNamed, workKindsOf } from "./player-actions.ts";
import { readLog } from "./store/log.ts";
import { dismissReport, listReports } from "./store/reports.ts";
import { findSubmission, listSubmissions, setSubmissionShown } from "./store/submissions.ts";

const NOTICE_TIME = 7 * 24 * 60 * 60_000;

const MOST_LISTED = 100_000;

function defineSubmissionCommands(admin: Command, session: ArcadeSession): void {
  const { console, games } = session;
  const { store } = session.services;
  const kinds = workKindsOf(games);
  defineLimitedCommand(
    admin.command("works").description("list what waits for approval, and the newest published works"),
    console,
    {
      limit: { usual: 50, most: MOST_LISTED },
      list: (limit) => listSubmissions(store, kinds, limit),
      columns: {
        KIND: ({ kind }) => kind,
        ID: ({ id }) => `id:${id}`,
        NAME: ({ name }) => name,
        OWNER: ({ owner }) => owner,
        STATUS: ({ status }) => status,
      },
      empty: "Nothing has been published.",
    },
  );
  for (const shown of [true, false]) {
    admin
      .command(shown ? "approve" : "hide")
      .description(shown ? "make a waiting or hidden work public" : 'take a work out of sight; "approve" undoes it')
      .addArgument(new Argument("<kind>", "what it is").choices(kinds.map(({ noun }) => noun)))
      .argument("<work>", "its name, or an ID such as id:7")
      .option("--revision <n>", 'only if it is still at this revision of "works --json"', wholeNumber(0, 1e9))
      .action(async (noun: string, given: string, { revision }: { revision?: number }, command: Command) => {
        const kind = workKindNamed(games, noun);
        const submission = await findSubmission(store, kind, given, !shown);
        logAbout(command, submission.ownerId);
        await setSubmissionShown(store, kind, { ...submission, revision: revision ?? submission.revision }, shown);
        const text = `A moderator has ${shown ? "approved" : "hidden"} your ${noun} ${quote(submission.name)}.`;
        if (submission.ownerId !== null)
          await send(store, { to: submission.ownerId, kind: "notice", text, keep: NOTICE_TIME });
        console.print(`${shown ? "Approved" : "Hid"} ${quote(submission.name)}.`);
        if (!shown) await pauseClosedEvents(session);
      });
  }
}

/** The commands for submissions, reports and the log. */
export function defineModerationCommands(admin: Command, session: ArcadeSession): void {
  const { console } = session;
  const { store } = session.services;
  defineSubmissionCommands(admin, session);
  defineLimitedCommand(admin.command("reports").description("list what players have reported, oldest first"), console, {
    limit: { usual: 200, most: MOST_LISTED },
    list: (limit) => listReports(store, limit),
    toJson: ({ evidenceKey: _, ...report }) => report,
    columns: {
      ID: ({ id }) => id,
      KIND: ({ kind }) => kind,
      WHAT: ({ subject }) => subject,
      WHOSE: ({ player }) => player,
      BY: ({ reporter }) => reporter,
      REASON: ({ reason }) => reason,
    },
    empty: "No open reports.",
  });
  admin
    .command("dismiss")
    .description("close a report, and all others of the same thing")
    .argument("<report>", 'its ID in "reports"', wholeNumber(1, Number.MAX_SAFE_INTEGER))
    .action(async (id: number) => {
      await dismissReport(store, id);
      console.print(`Closed report ${id}.`);
    });
  defineLimitedCommand(admin.command("log").description("list who did what to whom, the latest last"), console, {
    limit: { usual: 1000, most: MOST_LISTED },
    list: (limit) => readLog(store, limit),
    columns: {
      "TIME (UTC)": ({ time }) => formatTime(time),
      ACTOR: ({ actor }) => actor,
      ACTION: ({ action }) => action,
      SUBJECT: ({ subject }) => subject,
      DETAIL: ({ detail }) => detail,
    },
    empty: "Nothing has been done yet.",
  });
}
