import { Cancelled, Failure } from "../base/failure.ts";

/** The server is stopping. */
export class Closing extends Failure {}

/** The session is over and nothing is wrong, or nothing more needs saying. */
export class Quit extends Cancelled {
  constructor(readonly exitCode: number) {
    super("quit");
  }
}

/** The terminal went away, which was not the player's choice. What they were doing may wait for them. */
export class Hangup extends Quit {
  constructor() {
    super(129);
  }
}
