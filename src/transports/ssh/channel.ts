import type { Socket } from "node:net";
import type { PseudoTtyInfo, ServerChannel, Session } from "ssh2";
import { onAbort } from "../../base/abort.ts";
import { depthOf } from "../../terminal/color.ts";
import { writeBatched } from "../batch.ts";
import type { Visit } from "../gateway.ts";
import { LIMITS } from "../limits.ts";
import { RemoteTerminal, type TerminalConnection } from "../remote-terminal.ts";

const ACCEPTED_VARIABLES = ["NO_COLOR", "COLORTERM", "TZ", "ARCADE_JOIN_CODE"];

interface ChannelContext {
  readonly socket: Socket;
  /** Aborts when the channel or its connection closes. */
  readonly closed: AbortSignal;
  readonly channels: Set<ServerChannel>;
  serveVisit(visit: Pick<Visit, "terminal" | "command" | "joinCode">): Promise<number>;
}

function connectionOf(channel: ServerChannel, socket: Socket, pty: boolean, drained: () => void): TerminalConnection {
  let awaitingDrain = false;
  const connection: TerminalConnection = {
    // ssh2 reports back-pressure only after megabytes, which is half an hour of frames.
    get congested() {
      const full = channel.writableLength + socket.writableLength > LIMITS.congestedBytes;
      if (full && !awaitingDrain) {
        awaitingDrain = true;
        const watch = setInterval(() => {
          if (channel.writable && !socket.destroyed && connection.congested) return;
          clearInterval(watch);
          awaitingDrain = false;
          drained();
        }, 20);
      }
      return full;
    },
    send(data) {
      if (!channel.writable) return;
      // Without a pty, errors have a stream of their own, and must not overtake the output.
      if (pty && typeof data !== "string") writeBatched(channel, data);
      else channel.write(data);
    },
    sendError: (text) => void (channel.stderr.writable && channel.stderr.write(text)),
    holdInput: (held) => void (held ? channel.pause() : channel.resume()),
  };
  return connection;
}

/** Serves one session channel: a shell request is the menu, and a command is an `arcade` command. Nothing else is accepted. */
export function serveChannel(session: Session, { socket, closed, channels, serveVisit }: ChannelContext): void {
  const environment: Record<string, string> = {};
  let pty: PseudoTtyInfo | undefined;
  let terminal: RemoteTerminal | undefined;

  const start = async (channel: ServerChannel | undefined, command?: string): Promise<void> => {
    if (!channel) return;
    for (const stream of [channel, channel.stderr]) stream.on("error", () => socket.destroy());
    if ((channel.outgoing as { packetSize: number }).packetSize < LIMITS.leastPacket) {
      socket.destroy(new Error("the client's packet size is too small"));
      return;
    }
    const term = pty && "term" in pty ? String(pty.term) : undefined;
    const depth = depthOf({ ...environment, TERM: term });
    const remote = new RemoteTerminal(
      connectionOf(channel, socket, pty !== undefined, () => remote.events.emit("drain")),
      pty !== undefined,
      depth,
      term === "dumb",
    );
    terminal = remote;
    remote.timeZone = environment.TZ;
    if (pty) remote.resize(pty.cols, pty.rows);
    channels.add(channel);
    channel.on("data", (bytes: Buffer) => remote.receive(bytes));
    // A lost connection ends the input too, and must not pass for the end of a complete upload.
    channel.on("end", () => closed.aborted || remote.endInput());
    onAbort(closed, () => {
      channels.delete(channel);
      remote.events.emit("hangup");
    });
    const status = await serveVisit({ terminal: remote, command, joinCode: environment.ARCADE_JOIN_CODE });
    channel.resume();
    if (!channel.writable) return;
    channel.write("", () => {
      channel.exit(status);
      channel.end();
    });
  };

  session.on("env", (accept, reject, { key, val }) => {
    if (!ACCEPTED_VARIABLES.includes(key)) return reject?.();
    environment[key] = val.slice(0, 200);
    accept?.();
  });
  session.on("pty", (accept, _reject, info) => {
    pty = info;
    accept?.();
  });
  session.on("window-change", (accept, _reject, { cols, rows }) => {
    pty &&= { ...pty, cols, rows };
    terminal?.resize(cols, rows);
    accept?.();
  });
  session.on("shell", (accept) => void start(accept()));
  session.on("exec", (accept, _reject, { command }) => void start(accept(), command));
}
