import { cancellable } from "../../base/abort.ts";
import { SoloMatches } from "../../features/solo/solo-matches.ts";
import type { Session } from "../../session/session.ts";
import type { Decoded } from "../../terminal/decoder.ts";
import type { DigitsDefinition, DigitsResult, DigitsRound } from "./definition.ts";
import { digitsGame } from "./game.ts";
import { CAPACITY } from "./rules.ts";

/** Digits on one redrawn line. It also plays through pipes. */
export async function playOnLine(
  session: Session,
  mode: DigitsDefinition,
  round: DigitsRound,
): Promise<DigitsResult | undefined> {
  const { principal, console, screens, services } = session;
  await principal.player();
  const game = services.shared(SoloMatches).start(principal, mode, round);
  const { match, clock } = game;
  let leave = (): void => {};
  let shown = "";
  const draw = (): void => {
    const own = match.state;
    const line = `[${own.line.join("").padEnd(own.places, ".").padEnd(CAPACITY, "x")}] removed ${own.removed}`;
    if (line !== shown) console.redrawLine(line);
    shown = line;
  };
  const handle = (input: Decoded): void => {
    if (input.type !== "key") return;
    const digit = digitsGame.key(input.name);
    if (digit !== undefined) clock.send({ seat: 0, move: digit });
    else if (input.name === "escape") leave();
  };
  const play = (): Promise<void> =>
    cancellable<void>(session.signal, (resolve, reject, settled) => {
      leave = resolve;
      clock.changes.add(draw, settled);
      match.changes.add(draw, settled);
      match.changes.add(() => match.outcome && resolve(), settled);
      match.faults.add(reject, settled);
      screens.watchLink(Infinity, (up) => (up ? clock.resume() : clock.pause()), settled);
    });
  try {
    await screens.withKeys(handle, play);
    return match.outcome ? await game.finish() : undefined;
  } finally {
    game.close();
    if (console.terminal.interactive) console.print("");
  }
}
