import type { Socket } from "node:net";
import split from "split2";
import * as z from "zod/mini";
import { LEVELS } from "../solver/levels.ts";

// Each message is a line of JSON. The server decides everything, and a client only prints and answers.

export const TO_SERVER = z.union([
  z.object({ type: z.literal("hello"), name: z.string(), computer: z.optional(z.enum(LEVELS)) }),
  z.object({ type: z.literal("answer"), question: z.int(), text: z.string() }),
]);

export const TO_CLIENT = z.union([
  /** Anything that is said also withdraws an open question. */
  z.object({ type: z.literal("say"), text: z.string() }),
  z.object({ type: z.literal("ask"), question: z.int(), text: z.string(), optional: z.boolean() }),
  z.object({ type: z.literal("bye"), text: z.string(), status: z.int() }),
]);

type ToServer = z.infer<typeof TO_SERVER>;
export type ToClient = z.infer<typeof TO_CLIENT>;

const MAX_MESSAGE = 64 * 1024;

export function send(socket: Socket, message: ToServer | ToClient): void {
  socket.write(`${JSON.stringify(message)}\n`);
}

/** Hands over each message. Anything else ends the connection, as does a peer that does not read. */
export function receive<Message>(
  socket: Socket,
  shape: z.ZodMiniType<Message>,
  handle: (message: Message) => void,
): void {
  const messages = split((line) => z.parse(shape, JSON.parse(line)), { maxLength: MAX_MESSAGE });
  messages.on("error", () => socket.destroy());
  messages.on("data", (message: Message) => {
    handle(message);
    if (socket.writableLength > MAX_MESSAGE) socket.destroy();
  });
  // A last line without its line feed was cut short, so the end of the socket does not flush it.
  socket.on("error", () => {}).pipe(messages, { end: false });
}
