import { cancellable } from "../../base/abort.ts";
import { Room } from "../../engine/room.ts";
import { freshSeed } from "../../engine/seed.ts";
import { recordResult } from "../../play/solo.ts";
import type { Result, Round } from "../../play/solo-mode.ts";
import type { Session } from "../../session/session.ts";
import type { Decoded } from "../../terminal/decoder.ts";
import { digitsMode } from "./mode.ts";
import { CAPACITY, digitsRules, type Setup, type State } from "./rules.ts";

/** Digits on one redrawn line. It also plays through pipes. */
export async function playOnLine(session: Session, round: Round<Setup>): Promise<Result<State> | undefined> {
  await session.player();
  const room = new Room(digitsRules, round.setup, round.seed ?? freshSeed());
  let leave = (): void => {};
  let shown = "";
  const draw = (): void => {
    const line = `[${room.state.line.join("").padEnd(CAPACITY, ".")}] removed ${room.state.removed}`;
    if (line !== shown) session.redrawLine(line);
    shown = line;
  };
  const handle = (input: Decoded): void => {
    if (input.type !== "key") return;
    const digit = digitsMode.moveFor(input);
    if (digit !== undefined) room.send(digit);
    else if (input.name === "escape") leave();
  };
  const play = (): Promise<void> =>
    cancellable<void>(session.signal, (resolve, reject, settled) => {
      leave = resolve;
      room.changes.add(draw, settled);
      room.changes.add(() => room.over && resolve(), settled);
      room.faults.add(reject, settled);
      session.terminal.events.add((event) => {
        if (event === "away") room.pause();
        if (event === "back") room.resume();
      }, settled);
      room.resume();
    });
  try {
    await session.withKeys(handle, play);
  } finally {
    room.pause();
    if (session.terminal.interactive) session.print("");
  }
  return room.over ? recordResult(session, digitsMode, room, round) : undefined;
}
