// `ssh -R` asks the server to listen on a port. We accept but open no port: each connection to the player's bot is a
// channel of the player's own SSH connection, and their client decides where the channel leads.
import { Agent, request } from "node:http";
import { Duplex, type Writable } from "node:stream";
import type { Connection, ServerChannel, TcpipBindInfo } from "ssh2";
import { onAbort } from "../../base/abort.ts";
import { Failure } from "../../base/failure.ts";
import type { Tunnel } from "../../base/tunnel.ts";
import { exchange } from "../http-exchange.ts";
import { LIMITS } from "../limits.ts";
import { LinkWatch } from "./link-watch.ts";

/** The port that is reported to a client that lets the server choose. */
const ANY_PORT = 80;

/**
 * Adapts an SSH channel to the socket that Node's HTTP client needs. Unlike a channel, this socket exists before the
 * SSH client has accepted, and can be destroyed without the client's help.
 */
class ChannelSocket extends Duplex {
  #channel: ServerChannel | undefined;

  /** `carrier` is the SSH connection's own socket. */
  constructor(readonly carrier: Writable) {
    super({ allowHalfOpen: false });
    this.cork();
  }

  attach(channel: ServerChannel): void {
    this.#channel = channel;
    channel.on("data", (bytes: Buffer) => {
      if (this.destroyed) return;
      this.push(bytes);
      if (this.readableLength > LIMITS.tunnelBytes) this.destroy(new Failure("it sent what nobody asked for"));
    });
    channel.on("end", () => this.destroyed || this.push(null));
    channel.on("error", (error: Error) => this.destroy(error));
    if (this.destroyed) channel.close();
    else this.uncork();
  }

  /** A request adds its socket listeners on the next tick, so an earlier error would be unhandled. */
  refuse(cause: string): void {
    setImmediate(() => this.destroy(new Failure(cause)));
  }

  override _read(): void {}

  /** A request's head and body go as one packet. */
  override _writev(pieces: { chunk: Buffer }[], done: (error?: Error | null) => void): void {
    // Without its native cipher, ssh2 writes each packet in pieces.
    this.carrier.cork();
    this.#channel?.write(Buffer.concat(pieces.map(({ chunk }) => chunk)), done);
    this.carrier.uncork();
  }

  override _destroy(error: Error | null, done: (error: Error | null) => void): void {
    this.#channel?.close();
    done(error);
  }

  setKeepAlive(): void {}
  setTimeout(): void {}
  ref(): void {}
  unref(): void {}

  destroySoon(): void {
    this.destroy();
  }
}

/** A keep-alive agent that can make connections only through `open`. */
class ChannelAgent extends Agent {
  constructor(readonly open: () => Duplex) {
    super({ keepAlive: true });
  }

  override createConnection(): Duplex {
    return this.open();
  }
}

/** Accepts one `-R` of a connection. */
export class PortForwarding {
  #bind: TcpipBindInfo | undefined;
  /** A channel counts until the client has closed it too. */
  #channels = 0;

  constructor(
    readonly connection: Connection,
    readonly socket: Duplex,
  ) {
    connection.on("request", (accept, reject, name: string, { bindAddr, bindPort }: TcpipBindInfo) => {
      if (name !== "tcpip-forward" || this.#bind) return reject?.();
      this.#bind = { bindAddr, bindPort: bindPort || ANY_PORT };
      accept?.(ANY_PORT);
    });
  }

  /** The tunnel's channels close when the signal aborts, since an SSH client does not exit while a channel is open. */
  tunnel(closed: AbortSignal): Tunnel | undefined {
    const bind = this.#bind;
    if (!bind) return undefined;
    const agent = new ChannelAgent(() => {
      const socket = new ChannelSocket(this.socket);
      if (closed.aborted) socket.refuse("it is not connected");
      else this.#connect(socket, bind);
      return socket;
    });
    onAbort(closed, () => agent.destroy());
    let link: LinkWatch | undefined;
    return async (path, body, timeout) => {
      link ??= new LinkWatch(this.connection, this.socket, closed);
      try {
        return await exchange((options) => request({ ...options, agent, path: `/${path}` }), body, timeout);
      } catch (error) {
        // The bot is blamed only once its link is known to work.
        await link.check();
        throw error;
      }
    };
  }

  #connect(socket: ChannelSocket, { bindAddr, bindPort }: TcpipBindInfo): void {
    if (this.#channels >= LIMITS.tunnelChannels) return void socket.refuse("it leaves too many connections open");
    this.#channels++;
    this.connection.forwardOut(bindAddr, bindPort, "127.0.0.1", ANY_PORT, (error, channel) => {
      if (error) {
        this.#channels--;
        return socket.refuse("nothing is listening there");
      }
      channel.once("close", () => this.#channels--);
      if ((channel.outgoing as { packetSize: number }).packetSize < LIMITS.leastPacket)
        socket.destroy(new Failure("its SSH client's packets are too small"));
      socket.attach(channel);
    });
  }
}
