import type { Server, Socket } from "node:net";
import ssh2, { type Algorithms, type Connection, type KexAlgorithm, type ServerChannel } from "ssh2";
import type { Gateway } from "../gateway.ts";
import { LIMITS } from "../limits.ts";
import { createListener, type Peer } from "../listener.ts";
import { throttle } from "../throttle.ts";
import { serveChannel } from "./channel.ts";
import { handleLogin, type Login } from "./login.ts";
import { PortForwarding } from "./tunnel.ts";

const IDENT = "ttycade";
/** Our patch adds it, so the types of ssh2 do not know it. */
const POST_QUANTUM = "mlkem768x25519-sha256" as KexAlgorithm;
/** ChaCha20 is several times slower in ssh2, and compression costs hundreds of kilobytes a connection. */
const ALGORITHMS: Algorithms = {
  cipher: ["aes128-gcm@openssh.com", "aes256-gcm@openssh.com", "aes128-ctr", "aes256-ctr"],
  kex: [POST_QUANTUM, "curve25519-sha256", "curve25519-sha256@libssh.org", "ecdh-sha2-nistp256"],
  compress: ["none"],
};

/** Sends our version and an SSH_MSG_DISCONNECT (RFC 4253, 11.1). This needs no key exchange, and clients show the reason. */
function refuse(socket: Socket, reason: string): void {
  const text = Buffer.from(reason);
  const payloadLength = 13 + text.length;
  const padding = 4 + ((8 - ((payloadLength + 9) % 8)) % 8);
  const packet = Buffer.alloc(5 + payloadLength + padding);
  const DISCONNECT = 1;
  const TOO_MANY_CONNECTIONS = 12;
  packet.writeUInt32BE(packet.length - 4, 0);
  packet.set([padding, DISCONNECT], 4);
  packet.writeUInt32BE(TOO_MANY_CONNECTIONS, 6);
  packet.writeUInt32BE(text.length, 10);
  text.copy(packet, 14);
  socket.resume().end(Buffer.concat([Buffer.from(`SSH-2.0-${IDENT}\r\n`), packet]));
  setTimeout(() => socket.destroy(), 1000).unref();
}

interface Client {
  readonly socket: Socket;
  readonly address: string;
  /** Cuts off a connection that runs no session. */
  readonly idle: NodeJS.Timeout;
  readonly channels: Set<ServerChannel>;
}

function serveConnection(
  connection: Connection,
  software: string,
  { socket, address, idle, channels }: Client,
  gateway: Gateway,
): void {
  const open = new Set<AbortController>();
  const forwarding = new PortForwarding(connection, socket);
  let login: Login | undefined;
  let running = 0;
  let first = true;
  // On a missed keepalive or a protocol error, ssh2 only closes its own half.
  connection.on("error", (error) => socket.destroyed || socket.destroy(error));
  socket.prependOnceListener("close", () => {
    for (const closing of open) closing.abort();
  });
  handleLogin(connection, software, gateway, (result) => {
    login = result;
  });
  connection.on("session", (accept, reject) => {
    if (!login || Math.max(open.size, running) >= LIMITS.channels) return reject();
    // Each channel after the first counts as a connection of its own.
    const admission = first ? undefined : gateway.admit(address);
    if (admission && "refusal" in admission) return reject();
    first = false;
    const session = accept();
    const closing = new AbortController();
    open.add(closing);
    closing.signal.addEventListener("abort", () => {
      open.delete(closing);
      admission?.release();
    });
    session.on("close", () => closing.abort());
    serveChannel(session, {
      socket,
      channels,
      closed: closing.signal,
      async serveVisit(visit) {
        running++;
        const ended = new AbortController();
        const tunnel = forwarding.tunnel(ended.signal);
        const status = await gateway.serveVisit({ ...visit, ...login, transport: "ssh", address, tunnel });
        ended.abort();
        running--;
        if (!socket.destroyed) idle.refresh();
        return status;
      },
    });
  });
}

/** We accept the sockets ourselves, because ssh2's own server sets no time limit on a handshake and no TCP_NODELAY. */
export function createSshServer(privateKey: string, gateway: Gateway): Server {
  const clients = new Map<string, Client>();
  const keepalive = { keepaliveInterval: LIMITS.keepaliveTime, keepaliveCountMax: LIMITS.missedKeepalives };
  const ssh = new ssh2.Server({ hostKeys: [privateKey], ident: IDENT, algorithms: ALGORITHMS, ...keepalive });
  ssh.on("connection", (connection, { ip, port, header }) => {
    const client = clients.get(`${ip} ${port}`);
    if (client) serveConnection(connection, header.versions.software, client, gateway);
    else connection.on("error", () => {}).end();
  });
  const serve = (socket: Socket, { address }: Peer): void => {
    // ssh2 identifies a connection only by what the socket itself reports.
    const key = `${socket.remoteAddress} ${socket.remotePort}`;
    const channels = new Set<ServerChannel>();
    const idle = setTimeout(() => {
      if (channels.size > 0) idle.refresh();
      else socket.destroy(new Error("no session was started in time"));
    }, LIMITS.handshakeTime);
    clients.set(key, { socket, address, idle, channels });
    socket.once("close", () => {
      clearTimeout(idle);
      clients.delete(key);
    });
    ssh.injectSocket(socket);
    // ssh2 keeps buffering when a client ignores the channel window, so unread channel data counts towards the backlog.
    throttle(socket, () => [...channels].reduce((sum, channel) => sum + channel.readableLength, 0));
  };
  return createListener({ admit: ({ address }) => gateway.admit(address), refuse, serve }, gateway);
}
