// A process that runs games. Its second argument is its lane. Calls wait here, and each owner gets a fair share of the time.

import { FairQueue } from "../../../base/fair-queue.ts";
import { startProcess } from "../../inside/start.ts";
import type { GameCall, LaneName } from "../messages.ts";
import { Games } from "./games.ts";

startProcess();
const games = new Games(process.argv[3] as LaneName);
const queue = new FairQueue<GameCall>();
let waiting = 0;

function runNext(): void {
  const call = queue.take() as GameCall;
  const started = performance.now();
  process.send?.(games.call(call));
  queue.charge(call.owner, performance.now() - started);
  if (--waiting > 0) setImmediate(runNext);
}

process.on("message", (call: GameCall) => {
  queue.add(call);
  if (waiting++ === 0) setImmediate(runNext);
});
