import { clamp } from "../../base/numbers.ts";
import { type GameDefinition, leastSeats, levelsOf, mostSeats, usualLevel } from "../../runtime/definition.ts";
import { Match, today } from "../../runtime/match.ts";
import { type CodeFault, describeCodeFault, type GameFile, type GameSandbox, hashOf } from "../../sandbox/sandbox.ts";
import { optionItem } from "../../ui/menu.ts";
import { optionRows } from "../catalog/option-controls.ts";
import { type Journal, ProgramError } from "./journal.ts";
import { type Choices, type Loader, numbersBetween, offeredOptions } from "./subject.ts";

export const USUAL_SEATS = 3;
const NOTE = "Note: ";

function seatingOf(game: GameDefinition, choices: Choices): { seats: number; bots: number; level: string } {
  const seats = clamp(choices.seats ?? USUAL_SEATS, leastSeats(game), mostSeats(game));
  const level = levelsOf(game).find((one) => one === choices.level) ?? usualLevel(game) ?? "";
  return { seats, bots: level ? Math.min(seats, choices.bots ?? 0) : 0, level };
}

function printerOf(journal: Journal): GameFile["print"] {
  return (output, during) => {
    for (const text of output.trimEnd().split("\n")) {
      if (text.startsWith(NOTE)) journal.noteOnce(text);
      else if (during === "draw") journal.addUnlessHere(text);
      else journal.add(text);
    }
  };
}

/** For versions of a game, which use the `owner`'s share of the sandbox. */
export function gameLoader(sandbox: GameSandbox, owner: string): Loader {
  // The moves must give the same game after midnight.
  const date = today();
  return async (program) => {
    const fail = (fault: CodeFault): Error => {
      const failed = !fault.step || fault.step === "loading" ? "It cannot be loaded" : `It failed in ${fault.step}`;
      return new ProgramError(`${failed}: ${describeCodeFault({ ...fault, line: null })}.`, program.source, fault.line);
    };
    const manifest = await sandbox.describe(program, { owner, fail });
    const file = { hash: hashOf(program.source), load: async () => program, owner, fail, checked: true };
    const game = sandbox.define(manifest, file);
    return {
      game,
      isBot: false,
      async cast(choices, journal, signal) {
        const { seats: count, bots, level } = seatingOf(game, choices);
        const { seed } = choices;
        const levelAt = (seat: number): string | undefined => (seat >= count - bots ? level : undefined);
        const seats = numbersBetween(0, count - 1).map((seat) => ({
          name: `${levelAt(seat) ? "Bot" : "Player"} ${seat + 1}`,
        }));
        const setup = {
          setup: offeredOptions(game, choices.options),
          seed,
          date,
          seats: count > 1 ? seats : undefined,
        };
        const match = new Match(sandbox.define(manifest, { ...file, print: printerOf(journal) }), setup);
        for (const seat of seats.keys()) if (levelAt(seat)) match.seatBot(seat, level, seed, signal);
        return {
          match,
          async ask(seat) {
            const entry = await match.ask(seat);
            if (!entry || "move" in entry) return entry;
            throw new ProgramError(`${match.names[seat]} is to move, but "bot" or "legal" gave it no move.`, "", null);
          },
          refused(entry, reason) {
            if (game.tick || !("move" in entry)) return undefined;
            const move = `The move ${JSON.stringify(entry.move)} came from "bot" or "legal", but "move" refused it`;
            throw new ProgramError(reason ? `${move}: ${reason}` : `${move}.`, "", null);
          },
        };
      },
      rows(choices, change) {
        const { seats, bots, level } = seatingOf(game, choices);
        const counts = numbersBetween(leastSeats(game), mostSeats(game));
        const options = offeredOptions(game, choices.options);
        const levels = levelsOf(game);
        return [
          counts.length > 1 ? optionItem("Seats", counts, seats, (value) => change({ seats: value })) : [],
          level ? optionItem("Bots", numbersBetween(0, seats), bots, (value) => change({ bots: value })) : [],
          levels.length > 1 ? optionItem("Their level", levels, level, (value) => change({ level: value })) : [],
          optionRows(game, options, (name, value) => change({ options: { ...options, [name]: value } })),
        ].flat();
      },
    };
  };
}
