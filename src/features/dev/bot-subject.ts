import { onAbort } from "../../base/abort.ts";
import { clamp } from "../../base/numbers.ts";
import { hasMoveClock, leastSeats, mostSeats } from "../../runtime/definition.ts";
import type { LogEntry } from "../../runtime/log.ts";
import { Match, today } from "../../runtime/match.ts";
import { type Session, within } from "../../session/session.ts";
import { optionItem } from "../../ui/menu.ts";
import { type Contender, clientOf, namesOf } from "../bots/bot-match.ts";
import type { BotSupport } from "../bots/bot-support.ts";
import { openBot, openProgram } from "../bots/open-bot.ts";
import { type BotClient, describeFault, headingOf } from "../bots/store/client.ts";
import { agentsFor } from "../bots/store/protocol.ts";
import { optionRows } from "../catalog/option-controls.ts";
import { type Journal, ProgramError } from "./journal.ts";
import { type Cast, type Choices, type Loader, numbersBetween, offeredOptions } from "./subject.ts";

/** The opponent who is the author at the keyboard. */
export const ME = "me";

function seatingOf({ definition }: BotSupport, choices: Choices): { seats: number; own: number; against: string } {
  const seats = clamp(choices.seats ?? 2, Math.max(2, leastSeats(definition)), mostSeats(definition));
  return { seats, own: Math.min(choices.seat ?? 0, seats - 1), against: choices.against ?? "random" };
}

/** Each move of the author's bot leaves what it printed in the journal, and its first fault stops the game. */
function watched(match: Match, own: number, bot: BotClient, source: string, journal: Journal): Cast {
  const copyOutput = (): void => {
    for (const printed of bot.log.output.splice(0))
      journal.add(printed.text, "print", headingOf(printed).toLowerCase());
  };
  copyOutput();
  return {
    match,
    own,
    async ask(seat) {
      const entry = await match.ask(seat);
      if (seat !== own) return entry;
      copyOutput();
      const { fault } = bot.game;
      if (!fault) return entry;
      if (bot.log.traceback) journal.add(bot.log.traceback, "note", `move ${fault.move}`);
      const message = `Its move ${fault.move} failed: ${describeFault({ ...fault, line: null })}.`;
      throw new ProgramError(message, source, fault.line);
    },
    async ended() {
      await match.tell("end");
      copyOutput();
    },
    refused(entry): LogEntry | undefined {
      return match.game.tick ? undefined : { ending: "illegal", seat: entry.seat ?? 0 };
    },
  };
}

/** For versions of a bot. `others` are opponents to offer beside the game's own. */
export function botLoader(session: Session, support: BotSupport, name: string, others: readonly string[]): Loader {
  const { definition: game, builtIn, terms } = support;
  const date = today();
  const opponents = [...new Set([...builtIn, ...(game.botsOnly ? [] : [ME]), ...others])];
  return async (program) => ({
    game,
    isBot: true,
    async cast(choices, journal, signal) {
      const { seats, own, against } = seatingOf(support, choices);
      const { seed } = choices;
      const scope = new AbortController();
      onAbort(signal, () => scope.abort(signal.reason));
      const visit = within(session, scope);
      const bot = openProgram(visit, support, name, program);
      const open = async (seat: number): Promise<Contender> =>
        seat === own ? bot : against === ME ? "Me" : openBot(visit, support, against);
      const contenders = await Promise.all(numbersBetween(0, seats - 1).map(open));
      const setup = { ...terms, ...offeredOptions(game, choices.options), ...(hasMoveClock(game) && { clock: 0 }) };
      const match = new Match(game, { setup, seed, date, seats: namesOf(contenders).map((one) => ({ name: one })) });
      match.agents.push(...agentsFor(match, contenders.map(clientOf)));
      for (const [seat, level] of contenders.entries())
        if (typeof level === "string" && against !== ME) match.seatBot(seat, level, seed, signal, true);
      await match.tell("start");
      return watched(match, own, bot, program.source, journal);
    },
    rows(choices, change) {
      const { seats, own, against } = seatingOf(support, choices);
      const counts = numbersBetween(Math.max(2, leastSeats(game)), mostSeats(game));
      const options = offeredOptions(game, choices.options);
      const show = (seat: number): string => String(seat + 1);
      return [
        optionItem("Against", opponents, against, (value) => change({ against: value })),
        optionItem("The bot's seat", numbersBetween(0, seats - 1), own, (seat) => change({ seat }), show),
        counts.length > 1 ? optionItem("Seats", counts, seats, (value) => change({ seats: value })) : [],
        optionRows(game, options, (option, value) => change({ options: { ...options, [option]: value } })),
      ].flat();
    },
  });
}
