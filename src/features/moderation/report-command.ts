import { Argument, type Command } from "commander";
import { Failure } from "../../base/failure.ts";
import { StoreFailure } from "../../db/backend.ts";
import { answerDialog, textDialog } from "../../ui/dialogs.ts";
import { findByPlayerName } from "../accounts/store/player-directory.ts";
import { BOT_NOUN, complaintAbout } from "../bots/complaint.ts";
import { findBot } from "../bots/store/records.ts";
import type { ArcadeSession } from "../catalog/arcade-session.ts";
import { workKindsOf } from "./player-actions.ts";
import type { Complaint } from "./store/reports.ts";
import { findSubmission } from "./store/submissions.ts";
import { REPORTED, report, reportDialog } from "./submission-kind.ts";

interface Reportable {
  readonly noun: string;
  readonly hint: string;
  find(text: string): Promise<Complaint>;
}

/** Drops a lookup's own failure, whose message is meant for moderators. Bugs and a failing database are passed on. */
function notFound(error: unknown): undefined {
  if (error instanceof StoreFailure || !(error instanceof Failure)) throw error;
}

function reportables({ games, services: { store } }: ArcadeSession): Reportable[] {
  const name = async (text: string): Promise<Complaint> => {
    const player = await findByPlayerName(store, text).catch(notFound);
    if (!player || player.realName !== player.shownName) throw new Failure("No one player has that name.");
    return { kind: "name", subject: player.shownName, playerId: player.id };
  };
  const submissions = workKindsOf(games).map((kind) => ({
    noun: kind.noun,
    hint: "its name",
    async find(text: string) {
      const submission = await findSubmission(store, kind, text).catch(notFound);
      if (submission?.status !== "public") throw new Failure(`No public ${kind.noun} has that name.`);
      return {
        kind: kind.noun,
        subject: submission.name,
        playerId: submission.ownerId,
        workId: submission.id,
        evidence: await kind.read(store, submission.id),
      };
    },
  }));
  const others = games
    .flatMap(({ moderation }) => moderation?.reportable ?? [])
    .map(({ noun, hint, find }) => ({ noun, hint, find: (text: string) => find(store, text) }));
  const bot = async (text: string): Promise<Complaint> => complaintAbout(store, await findBot(store, text));
  const bots = games.some((game) => game.bots) ? [{ noun: BOT_NOUN, hint: "the bot's name", find: bot }] : [];
  return [{ noun: "name", hint: "the player's name", find: name }, ...submissions, ...others, ...bots];
}

export async function chooseReport(session: ArcadeSession): Promise<void> {
  const answers = reportables(session).map((kind) => [`A ${kind.noun}`, kind] as const);
  const kind = await session.screens.show(
    answerDialog("Report", ["What do you want the moderators to look at?"], answers),
  );
  const complaint =
    kind &&
    (await session.screens.show(textDialog({ title: "Report", prompt: `Type ${kind.hint}:`, accept: kind.find })));
  if (complaint) await reportDialog(session, complaint);
}

export function defineReportCommand(program: Command, session: ArcadeSession): void {
  const { console } = session;
  const kinds = reportables(session);
  program
    .command("report")
    .description("ask the moderators to look at something")
    .addArgument(new Argument("<kind>", "what it is").choices(kinds.map(({ noun }) => noun)))
    .argument("<what>", "its name or place")
    .argument("[reason...]", "what is wrong with it")
    .action(async (noun: string, what: string, reason: string[]) => {
      await report(
        session,
        await (kinds.find((kind) => kind.noun === noun) as Reportable).find(what),
        reason.join(" "),
      );
      console.print(REPORTED);
    });
}
