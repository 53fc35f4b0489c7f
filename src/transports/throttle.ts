import type { Duplex } from "node:stream";
import { TokenBucket } from "../base/token-bucket.ts";
import { LIMITS } from "./limits.ts";

/**
 * Reads a socket no faster than the limit, and cuts it off if output piles up. Both protocols answer some packets
 * by themselves, so a client that sends and never reads would otherwise fill our memory.
 */
export function throttle(socket: Duplex, unread: () => number = () => 0): void {
  const bucket = new TokenBucket(LIMITS.receiveBurst, LIMITS.receivePerSecond);
  socket.on("data", (chunk: Buffer) => {
    // Queued packets cost far more memory than their bytes, so a congested client pays for what it keeps sending.
    const wait = bucket.charge(chunk.length * (socket.writableLength > 64 * LIMITS.congestedBytes ? 64 : 1));
    if (socket.writableLength + unread() > LIMITS.backlogBytes) socket.destroy(new Error("too much unread data"));
    else if (wait > 0) {
      socket.pause();
      setTimeout(() => socket.resume(), wait).unref();
    }
  });
}
