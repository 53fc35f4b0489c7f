// A process that runs bots.
import type { Reply, Request } from "../messages.ts";
import { Bots } from "./bots.ts";
import { startProcess } from "./start.ts";
import { Watchdog } from "./watchdog.ts";

startProcess();
const bots = new Bots(new Watchdog());

process.on("message", (request: Request) => {
  if ("close" in request) return bots.close(request.close);
  const reply: Reply = bots.call(request);
  process.send?.(reply);
});
