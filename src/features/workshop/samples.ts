// The starters and examples of games.

import { readExample } from "../../base/assets.ts";
import { STARTERS, type StarterKind, starterOf } from "../dev/create-game.ts";
import { withId } from "../gallery/remix.ts";
import type { Choice } from "./protocol.ts";

const EXAMPLES = ["reversi", "battleship", "light-cycles", "quiz"];

export function isStarter(sample: string): sample is StarterKind {
  return Object.hasOwn(STARTERS, sample);
}

export function isSample(sample: string): boolean {
  return isStarter(sample) || EXAMPLES.includes(sample);
}

export function listStarters(): Choice[] {
  return Object.entries(STARTERS).map(([id, { label }]) => {
    const [title = "", about = ""] = label.split(": ");
    return { id, title, about };
  });
}

export function listExamples(): Choice[] {
  return EXAMPLES.map((id) => {
    const source = readExample(`${id}.mjs`);
    const field = (name: string): string => new RegExp(`^  ${name}: "(.*)"`, "m").exec(source)?.[1] ?? "";
    return { id, title: field("title"), about: field("tagline") };
  });
}

/** The first comment of each file tells how to run it on a command line. */
export function forWorkshop(source: string): string {
  return source
    .replace(/^(.*?\.) Hand it in: arcade .*/, "$1 Press Run to watch it play.")
    .replace(/^(.*?\.) Run "arcade dev .*\n\/\/ The types .*/, "$1\n// Press Run, change something, and run it again.")
    .replace(/^\/\/ +arcade .*\n/m, "");
}

/** The source of a starter or an example, under that ID. */
export function sampleSource(sample: string, id: string): string {
  return forWorkshop(isStarter(sample) ? starterOf(sample, id) : withId(readExample(`${sample}.mjs`), sample, id));
}
