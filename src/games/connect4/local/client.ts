import { existsSync } from "node:fs";
import type { Command } from "commander";
import { cancellable, markHandled } from "../../../base/abort.ts";
import { causeOf, Failure, UsageFailure } from "../../../base/failure.ts";
import { checkPlayerName } from "../../../features/accounts/store/names.ts";
import type { Session } from "../../../session/session.ts";
import { levelOption } from "../commands.ts";
import type { Level } from "../solver/levels.ts";
import { receive, send, TO_CLIENT, type ToClient } from "./protocol.ts";
import { dial } from "./socket.ts";

async function join(session: Session, name: string, computer: Level | undefined): Promise<void> {
  const socket = await dial(session.services.store.folder);
  if (!socket) throw new Failure("No server is running; start F4Server first.");
  let asking: AbortController | undefined;
  const withdrawQuestion = (): void => {
    if (asking) session.console.print("");
    asking?.abort();
    asking = undefined;
  };
  await cancellable<void>(session.signal, (resolve, reject) => {
    const answer = async ({ question, text, optional }: Extract<ToClient, { type: "ask" }>): Promise<void> => {
      asking = new AbortController();
      session.console.write(text);
      const line = await session.console.readLine(asking.signal);
      asking = undefined;
      if (!session.screens.terminal.interactive || line === undefined) session.console.print(line ?? "");
      if (line !== undefined) send(socket, { type: "answer", question, text: line });
      else if (optional) resolve();
      else reject(new Failure("The input has ended, so you leave and forfeit the match."));
    };
    receive(socket, TO_CLIENT, (message) => {
      withdrawQuestion();
      // The only failure is the question's withdrawal.
      if (message.type === "ask") markHandled(answer(message));
      else if (message.type === "bye" && message.status !== 0) reject(new Failure(message.text));
      else session.console.print(message.text);
      if (message.type === "bye") resolve();
    });
    socket.on("close", () => reject(new Failure("The server has gone away.")));
    send(socket, { type: "hello", name, computer });
  }).finally(() => {
    withdrawQuestion();
    socket.destroy();
  });
}

export function defineClient(program: Command, session: Session): Command {
  return program
    .description("Plays Connect 4 on the F4Server of this machine.")
    .usage("<name> ['*'] [options]")
    .argument("<name>", "your name")
    .argument("[opponent...]", "'*', in quotes, to play the computer")
    .addOption(levelOption())
    .action((typed: string, rest: string[], { level }: { level: Level }) => {
      if (rest.length > 1 || (rest[0] ?? "*") !== "*") {
        const cause = rest.every((word) => existsSync(word))
          ? "The shell has turned * into file names"
          : "Only * can follow the name";
        throw new UsageFailure(`${cause}; to play the computer, quote it: F4Client NAME '*'.`);
      }
      let name: string;
      try {
        name = checkPlayerName(typed);
      } catch (error) {
        throw new UsageFailure(`${causeOf(error)}.`);
      }
      return join(session, name, rest.length > 0 ? level : undefined);
    });
}
