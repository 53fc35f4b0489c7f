import { Failure, UsageFailure } from "../../../base/failure.ts";
import { quote } from "../../../base/text.ts";
import { readMembers } from "../../../formats/json-stream.ts";
import { MEGABYTE, readPieces } from "../../../formats/text-file.ts";
import { Quit } from "../../../session/ending.ts";
import { openInput, type Session } from "../../../session/session.ts";
import { parseBoard } from "../formats/board.ts";
import { cellRows, parseTrace, playTrace, type Trace } from "./traces.ts";

const MAX_TRACE_BYTES = 128 * MEGABYTE;

function parseRange(text: string | undefined): readonly [number, number] {
  if (text === undefined) return [0, Infinity];
  const [, first, last = first] = /^(\d+)(?:-(\d+))?$/.exec(text) ?? [];
  if (Number(first) <= Number(last)) return [Number(first), Number(last)];
  throw new UsageFailure(`${quote(text)} is neither a trace's number nor a range such as 5-12.`);
}

interface CheckOptions {
  readonly verbose: boolean;
  /** For the traces that name no board. */
  readonly board: string | undefined;
  readonly encoding: string | undefined;
}

/** What there is to say of a trace. Returns whether it passed. */
function* report(trace: Trace, { verbose, board }: CheckOptions): Generator<string, boolean> {
  const game = playTrace(trace, board);
  let progress = game.next();
  for (let step = 0; !progress.done; step++, progress = game.next()) {
    if (verbose)
      yield `${trace.id}, step ${step}, score ${progress.value.score}\n${cellRows(progress.value).join("\n")}\n\n`;
  }
  const faults = progress.value;
  const heading = `${faults.length > 0 ? "FAIL" : "pass"} ${trace.id}${trace.description ? `: ${trace.description}` : ""}`;
  if (faults.length > 0 || verbose) yield `${[heading, ...faults].join("\n  ")}\n\n`;
  return faults.length === 0;
}

/** `arcade snake check`. A trace's number is the one in its name, or else its place in the file. */
export async function checkCommand(
  session: Session,
  path: string,
  range: string | undefined,
  options: CheckOptions,
): Promise<void> {
  const [first, last] = parseRange(range);
  if (options.board !== undefined) parseBoard(options.board);
  const source = { ...(await openInput(session, path)), encoding: options.encoding };
  let place = 0;
  let passed = 0;
  let failed = 0;
  let failedOnUsualBoard = false;
  async function* reports(): AsyncGenerator<string> {
    for await (const { key, value } of readMembers(readPieces(source, MAX_TRACE_BYTES), source.name)) {
      const trace = parseTrace(key, value, source.name);
      place++;
      const number = Number(/\d+$/.exec(key)?.[0] ?? place);
      if (number < first || number > last) continue;
      if (yield* report(trace, options)) passed++;
      else {
        failed++;
        failedOnUsualBoard ||= (trace.board ?? options.board) === undefined;
      }
    }
  }
  await session.console.printAll(reports());
  if (place === 0) throw new Failure(`${source.name} has no traces in it.`);
  if (passed + failed === 0) throw new Failure(`${source.name} has no trace numbered ${range}.`);
  session.console.print(`${passed} passed, ${failed} failed`);
  if (failedOnUsualBoard)
    session.console.printError(
      "A trace that names no board was played on the usual one, with grass; --board gives another.",
    );
  if (failed > 0) throw new Quit(1);
}
