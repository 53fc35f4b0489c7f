import { Failure, UsageFailure } from "../../../base/failure.ts";
import { quote } from "../../../base/text.ts";
import { MEGABYTE, readText } from "../../../formats/text-file.ts";
import { Quit, type Session } from "../../../session/session.ts";
import { cellRows, parseTraces, playTrace, type Trace } from "./traces.ts";

const MAX_TRACE_BYTES = 128 * MEGABYTE;

function parseRange(text: string | undefined): readonly [number, number] {
  if (text === undefined) return [0, Infinity];
  const [, first, last = first] = /^(\d+)(?:-(\d+))?$/.exec(text) ?? [];
  if (Number(first) <= Number(last)) return [Number(first), Number(last)];
  throw new UsageFailure(`${quote(text)} is neither a trace's number nor a range such as 5-12.`);
}

function* report(traces: readonly Trace[], verbose: boolean, failed: Trace[]): Generator<string> {
  for (const trace of traces) {
    const game = playTrace(trace);
    let progress = game.next();
    for (let step = 0; !progress.done; step++, progress = game.next()) {
      if (verbose)
        yield `${trace.id}, step ${step}, score ${progress.value.score}\n${cellRows(progress.value).join("\n")}\n\n`;
    }
    const faults = progress.value;
    if (faults.length > 0) failed.push(trace);
    const heading = `${faults.length > 0 ? "FAIL" : "pass"} ${trace.id}${trace.description ? `: ${trace.description}` : ""}`;
    yield faults.length > 0 || verbose ? `${[heading, ...faults].join("\n  ")}\n\n` : "";
  }
  yield `${traces.length - failed.length} passed, ${failed.length} failed\n`;
}

/** `arcade snake check`. A trace's number is the one in its name, or else its place in the file. */
export async function checkCommand(
  session: Session,
  path: string,
  range: string | undefined,
  verbose: boolean,
): Promise<void> {
  const [first, last] = parseRange(range);
  const source = await session.open(path);
  const traces = parseTraces(await readText(source, MAX_TRACE_BYTES), source.name).filter(({ id }, index) => {
    const number = Number(/\d+$/.exec(id)?.[0] ?? index + 1);
    return number >= first && number <= last;
  });
  if (traces.length === 0) throw new Failure(`${source.name} has no trace numbered ${range}.`);
  const failed: Trace[] = [];
  await session.printAll(report(traces, verbose, failed));
  if (failed.length > 0) throw new Quit(1);
}
