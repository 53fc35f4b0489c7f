import { EventEmitter, once } from "node:events";
import type { Duplex } from "node:stream";
import type { Connection } from "ssh2";
import { onAbort } from "../../base/abort.ts";
import { LIMITS } from "../limits.ts";

/** ssh2 sends its keepalives this way, but has only one pace for all connections. */
interface Pingable {
  readonly _protocol: { ping(): void };
}

/** Tells a bot that is slow from a link that has died without a word, and cuts that off within seconds. */
export class LinkWatch {
  readonly #signs = new EventEmitter();

  constructor(
    readonly connection: Connection,
    readonly socket: Duplex,
    readonly closed: AbortSignal,
  ) {
    // Beats are counted rather than time, so a server that was frozen cuts off nobody.
    let silentBeats = 0;
    const hear = (): void => {
      silentBeats = 0;
      this.#signs.emit("life");
    };
    const timer = setInterval(() => {
      if (silentBeats > LIMITS.missedTunnelPings) socket.destroy(new Error("the link to its bot fell silent"));
      else if (silentBeats++ > 0) this.#ping();
    }, LIMITS.tunnelPingTime).unref();
    socket.on("data", hear);
    onAbort(closed, () => {
      clearInterval(timer);
      socket.off("data", hear);
    });
  }

  /** Resolves at the client's next sign of life, or when the session has ended. */
  async check(): Promise<void> {
    this.#ping();
    await once(this.#signs, "life", { signal: this.closed }).catch(() => {});
  }

  #ping(): void {
    if (this.socket.writable) (this.connection as unknown as Pingable)._protocol.ping();
  }
}
