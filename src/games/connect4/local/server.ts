import { createServer, type Socket } from "node:net";
import { type Command, InvalidArgumentError } from "commander";
import { sleep } from "../../../base/abort.ts";
import { causeOf, UsageFailure } from "../../../base/failure.ts";
import { graphemes, printable, textWidth } from "../../../base/text.ts";
import { checkPlayerName } from "../../../features/accounts/store/names.ts";
import { wholeNumber } from "../../../features/commands/options.ts";
import { Quit } from "../../../session/ending.ts";
import type { Session } from "../../../session/session.ts";
import type { BoardSize } from "../board.ts";
import { parseSide } from "../commands.ts";
import { Connection } from "./connection.ts";
import { receive, send, TO_SERVER } from "./protocol.ts";
import { claim } from "./socket.ts";
import { MatchTable } from "./table.ts";

const HELLO_TIME = 10_000;
const parseTimer = wholeNumber(0, 86_400);

function parseSymbol(text: string): string {
  const symbol = text.normalize("NFC");
  if (graphemes(symbol).length === 1 && printable(symbol) === symbol && textWidth(symbol.trim()) > 0) return symbol;
  throw new InvalidArgumentError("It must be one visible character.");
}

async function askTimer(session: Session): Promise<number> {
  for (;;) {
    session.console.write("Time limit for a move, in seconds (0 for none): ");
    const answer = await session.console.readLine();
    if (!session.screens.terminal.interactive || answer === undefined)
      session.console.print(answer ?? "no answer, so none");
    try {
      return parseTimer(answer?.trim() ?? "0");
    } catch (error) {
      session.console.print(`${causeOf(error)}.`);
    }
  }
}

function greet(socket: Socket, admit: (client: Connection) => void): void {
  let client: Connection | undefined;
  socket.setTimeout(HELLO_TIME, () => socket.destroy());
  receive(socket, TO_SERVER, (message) => {
    if (message.type === "answer" && client) return client.answers.emit(message);
    if (message.type === "answer" || client) return void socket.destroy();
    try {
      client = new Connection(socket, checkPlayerName(message.name), message.computer);
    } catch {
      return void socket.destroy();
    }
    socket.setTimeout(0);
    admit(client);
  });
}

async function serve(
  session: Session,
  size: BoardSize,
  symbols: [string, string],
  timer: number | undefined,
): Promise<void> {
  if (symbols[0] === symbols[1]) throw new UsageFailure("The two symbols must differ.");
  session.onInterrupt = () => {
    session.console.print("\nPress Ctrl+C again to stop the server and end any match.");
    session.onInterrupt = () => session.end(new Quit(0));
  };
  const sockets = new Set<Socket>();
  let table: MatchTable | undefined;
  const server = createServer((socket) => {
    sockets.add(socket.on("close", () => sockets.delete(socket)));
    greet(socket, (client) =>
      table ? table.admit(client) : client.dismiss("The server is busy: it is still asking for its time limit.", 1),
    );
  });
  try {
    await claim(session.services.store.folder, server);
    table = new MatchTable(session, { ...size, symbols, clock: timer ?? (await askTimer(session)) });
    for (;;) await sleep(2 ** 30, session.signal);
  } finally {
    server.close();
    for (const socket of sockets) send(socket, { type: "bye", text: "The server has been stopped.", status: 1 });
  }
}

export function defineServer(program: Command, session: Session): Command {
  return program
    .description("Referees Connect 4 matches between F4Client processes on this machine.")
    .argument("<Rows>", "from 4 to 20", parseSide)
    .argument("<Columns>", "from 4 to 20", parseSide)
    .argument("<Symbol1>", "the pieces of the first to join", parseSymbol)
    .argument("<Symbol2>", "the pieces of the second", parseSymbol)
    .option("--timer <seconds>", "the time limit for a move, or 0 for none; asked if not given", parseTimer)
    .action((rows: number, columns: number, first: string, second: string, { timer }: { timer?: number }) =>
      serve(session, { rows, columns }, [first, second], timer),
    );
}
