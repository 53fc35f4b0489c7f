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

const peers = new WeakMap<Socket, Peer>();

/** The peer of a socket that a acceptor was given. */
export function peerOf(socket: Socket): Peer {
  const peer = peers.get(socket);
  if (!peer) throw new Error("The socket was not accepted by a listener.");
  return peer;
}

/** Every connection to either acceptor passes through here before any of it is read. Only this decides its address. */
export function createListener(acceptor: Acceptor, gateway: Gateway): Server {
  const accept = (socket: Socket, ip: string): void => {
    const peer = { ip, address: addressOf(ip) };
    peers.set(socket, peer);
    const admission = acceptor.admit(peer);
    if ("refusal" in admission) {
      acceptor.refuse(socket, admission.refusal);
      return;
    }
    socket.once("close", admission.release);
    acceptor.serve(socket, peer);
  };
  return createServer({ noDelay: true }, (socket) => {
    const nearest = socket.remoteAddress ?? "";
    socket.on("error", (error) => gateway.dropped(peers.get(socket)?.address ?? addressOf(nearest), error));
    if (!gateway.sendsProxyHeader?.(nearest)) return accept(socket, nearest);
    // Resumed first, because a acceptor may pause it again until it is ready to read.
    readProxyHeader(socket, ({ ip = nearest }) => accept(socket.resume(), ip));
  });
}
