import { createServer, type Server, type Socket } from "node:net";
import { addressOf } from "./address.ts";
import type { Admission, Gateway } from "./gateway.ts";
import { readProxyHeader } from "./proxy-protocol.ts";

/** Where a TCP connection comes from. */
export interface Peer {
  readonly ip: string;
  /** The IP address as it is counted and banned. */
  readonly address: string;
}

/** One protocol's side of accepting a connection. */
export interface Acceptor {
  admit(peer: Peer): Admission;
  /** Gives the reason in the acceptor's protocol, and closes the socket. */
  refuse(socket: Socket, reason: string): void;
  serve(socket: Socket, peer: Peer): void;
}

/** Accepts connections for SSH or the web. Only this decides a connection's address, before the protocol reads anything. */
export function createListener(acceptor: Acceptor, gateway: Gateway): Server {
  return createServer({ noDelay: true }, (socket) => {
    const nearest = socket.remoteAddress ?? "";
    let address = addressOf(nearest);
    const accept = (ip: string): void => {
      address = addressOf(ip);
      const peer = { ip, address };
      const admission = acceptor.admit(peer);
      if ("refusal" in admission) {
        acceptor.refuse(socket, admission.refusal);
        return;
      }
      socket.once("close", admission.release);
      acceptor.serve(socket, peer);
    };
    socket.on("error", (error) => gateway.dropped(address, error));
    if (!gateway.sendsProxyHeader?.(nearest)) return accept(nearest);
    readProxyHeader(socket, ({ ip = nearest }) => {
      // Resume first, because an acceptor may pause the socket again until it is ready to read.
      socket.resume();
      accept(ip);
    });
  });
}
