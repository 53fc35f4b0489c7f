import { cancellable } from "../../base/abort.ts";
import { SoloMatches } from "../../features/solo/solo-games.ts";
import type { Session } from "../../session/session.ts";
import type { Decoded } from "../../terminal/decoder.ts";
import type { DigitsMode, DigitsResult, DigitsRound } from "./mode.ts";
import { CAPACITY } from "./rules.ts";

/** Digits on one redrawn line. It also plays through pipes. */
export async function playOnLine(
  session: Session,
  mode: DigitsMode,
  round: DigitsRound,
): Promise<DigitsResult | undefined> {
  const { principal, console, screens, services } = session;
  await principal.player();
  const game = services.shared(SoloMatches).start(principal, mode, round);
  const { room } = game;
  let leave = (): void => {};
  let shown = "";
  const draw = (): void => {
    const { own } = room.state;
    const line = `[${own.line.join("").padEnd(own.places, ".").padEnd(CAPACITY, "x")}] removed ${own.removed}`;
    if (line !== shown) console.redrawLine(line);
    shown = line;
  };
  const handle = (input: Decoded): void => {
    if (input.type !== "key") return;
    const digit = mode.moveFor(input);
    if (digit !== undefined) room.send(digit);
    else if (input.name === "escape") leave();
  };
  const play = (): Promise<void> =>
    cancellable<void>(session.signal, (resolve, reject, settled) => {
      leave = resolve;
      room.changes.add(draw, settled);
      room.changes.add(() => room.over && resolve(), settled);
      room.faults.add(reject, settled);
      screens.watchLink(Infinity, (up) => (up ? room.resume() : room.pause()), settled);
    });
  try {
    await screens.withKeys(handle, play);
    return room.over ? await game.finish() : undefined;
  } finally {
    game.close();
    if (console.terminal.interactive) console.print("");
  }
}
