// Checks the page's calls, and answers them at a bounded pace.

import pLimit from "p-limit";
import * as z from "zod/mini";
import { sleepUpTo } from "../../base/abort.ts";
import { coalesce } from "../../base/coalesce.ts";
import { Failure } from "../../base/failure.ts";
import { printable } from "../../base/text.ts";
import { TokenBucket } from "../../base/token-bucket.ts";
import type { Session } from "../../session/session.ts";
import type { WebPage } from "../../terminal/web-page.ts";
import type { Body, CallName, News, Result, ToWorkshop } from "./protocol.ts";
import { MAX_DRAFT_NAME } from "./store/draft.ts";

/** A page that leaves more calls than this unanswered is cut off. */
const MAX_WAITING = 64;
const RETRY_TIME = 1000;

const key = z.string().check(z.regex(/^[\da-f]{32}$/));
const count = z.int().check(z.minimum(0), z.maximum(2 ** 31 - 1));
const word = z.pipe(z.string().check(z.maxLength(300)), z.transform(printable));
const name = z.pipe(z.string().check(z.maxLength(MAX_DRAFT_NAME)), z.transform(printable));
const language = z.enum(["python", "javascript", "typescript"]);
const game = z.nullable(name);
const stamp = { writer: key, edit: count };
const content = { name, game, language, source: z.string() };
const trial = { draft: z.object(content), against: word };
const nothing = z.object({});

const origin = z.union([
  z.object({ from: z.literal("bot starter"), game: word, language }),
  z.object({ from: z.literal("sample"), id: word, language }),
  z.object({ from: z.literal("published"), id: word }),
  z.object({ from: z.enum(["bot", "game"]), name: word, revision: z.optional(count) }),
  z.object({ from: z.literal("file"), name: word, source: z.string() }),
]);

const BODIES: { readonly [Name in CallName]: z.ZodMiniType<Body<Name>> } = {
  save: z.object({
    ticket: word,
    change: z.object({ ...content, ...stamp, id: key, base: z.nullable(z.object(stamp)) }),
  }),
  desk: nothing,
  load: z.object({ id: word }),
  remove: z.object({ id: word }),
  answerOffer: z.object({ from: count, accepted: z.boolean() }),
  shelves: nothing,
  fetch: z.object({ origin, looking: z.optional(z.boolean()) }),
  prepare: z.object({ game, language }),
  look: z.object({ light: z.boolean() }),
  run: z.object({ ...trial, again: z.optional(z.object({ seed: z.int().check(z.minimum(0)), seat: count })) }),
  series: z.object(trial),
  stopSeries: nothing,
  tasks: nothing,
  handIn: z.object({ draft: trial.draft, assignment: z.optional(z.string().check(z.maxLength(500))) }),
  handedIn: z.object({ name, game }),
  publish: z.object({ id: word }),
  invite: z.object({ id: word, name: word }),
  signIn: z.object({ code: word }),
  newCode: nothing,
  signOut: nothing,
};

const CALL = z.object({ call: count, name: z.enum(Object.keys(BODIES) as CallName[]), body: z.unknown() });

export type Handlers = { readonly [Name in CallName]: (body: Body<Name>) => Result<Name> | Promise<Result<Name>> };

function handle<Name extends CallName>(handlers: Handlers, name: Name, body: unknown): unknown {
  const read = z.safeParse(BODIES[name], body);
  if (!read.success) throw new Failure("The arcade cannot read what this page sent; reload it.");
  return handlers[name](read.data);
}

/** Calls are answered in their order, but a handing-in waits for the sandbox, and so holds up no other. */
export function answerCalls({ console, services, signal, end }: Session, page: WebPage, handlers: Handlers): void {
  const [quick, slow] = [pLimit(1), pLimit(1)];
  const pace = new TokenBucket(60, 10);
  const answer = async ({ call, name, body }: z.infer<typeof CALL>): Promise<void> => {
    const wait = pace.charge(1);
    if (wait > 0) await sleepUpTo(wait, signal);
    // What a closing tab sends last is still saved.
    if (signal.aborted && name !== "save") return;
    let reply: ToWorkshop;
    try {
      reply = { call, result: await handle(handlers, name, body) };
    } catch (error) {
      services.store.logFault(error);
      reply = { call, error: error instanceof Failure ? error.message : "Something went wrong inside ttycade." };
    }
    page.tell(reply);
    await console.drained();
  };
  page.calls.add((message) => {
    const { data } = z.safeParse(CALL, message);
    if (quick.pendingCount + slow.pendingCount >= MAX_WAITING)
      end(new Failure("This page asked for too much at once."));
    else if (data) (data.name === "handIn" ? slow : quick)(answer, data).catch(services.store.logFault);
  }, signal);
}

/** Returns a function that sends the present state, if it has changed. A page that is behind gets only the newest. */
export function reporter<Topic extends keyof News>(
  { console, services, signal }: Session,
  page: WebPage,
  topic: Topic,
  read: () => News[Topic] | Promise<News[Topic]>,
): () => void {
  let sent = "";
  let retry: NodeJS.Timeout | undefined;
  const send = coalesce(async () => {
    await console.drained();
    const news = { [topic]: await read() };
    if (JSON.stringify(news) !== sent) page.tell({ news } satisfies ToWorkshop);
    sent = JSON.stringify(news);
  });
  const report = (): void =>
    void send().catch((error) => {
      services.store.logFault(error);
      clearTimeout(retry);
      if (!signal.aborted) retry = setTimeout(report, RETRY_TIME).unref();
    });
  return report;
}
