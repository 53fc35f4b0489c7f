import { createHash } from "node:crypto";
import { printable, truncate } from "../../base/text.ts";
import type { GameDefinition } from "../../runtime/definition.ts";
import { definitionOf } from "../../runtime/short-forms.ts";
import type { CodeFault, Program } from "../messages.ts";
import { SandboxInstance } from "./instance.ts";
import { Lanes } from "./lanes.ts";
import type { Manifest } from "./messages.ts";
import { type GameFile, Replica } from "./replica.ts";
import { standInFor } from "./stand-in.ts";

const MAX_CAUSE = 240;

export function hashOf(source: string): string {
  return createHash("sha256").update(source).digest("hex");
}

/** The cause as a clause, with the game's own line. */
export function describeCodeFault({ message, line }: CodeFault, name = ""): string {
  const cause = message
    .replace(/^(Type|Reference|Range|Internal)?Error: /, "")
    .replace(/^(Its?|There) /, (word) => word.toLowerCase())
    .replace(/\.$/, "");
  const place = [name, line ? `line ${line}` : ""].filter(Boolean).join(", ");
  return `${truncate(printable(cause), MAX_CAUSE)}${line ? ` (${place})` : ""}`;
}

/** Runs games from outside. docs/sandbox.md describes how. */
export class GameSandbox {
  readonly #lanes: Lanes;

  constructor(closed: AbortSignal) {
    this.#lanes = new Lanes(closed);
  }

  /** Loads a file, and checks the shape of its game. */
  describe(program: Program, use: Pick<GameFile, "owner" | "print" | "fail">): Promise<Manifest> {
    const file = { ...use, hash: hashOf(program.source), load: async () => program };
    // Reading a long file is slow, which says nothing about its matches.
    const replica = new Replica(this.#lanes, "quick", { ...file, hash: "" });
    return replica.perform({ name: "manifest", time: 0 });
  }

  /** The game, with each of its matches in the sandbox. Making this runs nothing. */
  define(manifest: Manifest, file: GameFile): GameDefinition {
    const definition = definitionOf(standInFor(manifest));
    return {
      ...definition,
      source: file.hash,
      launch: (setup) => new SandboxInstance(this.#lanes, file, setup, !!definition.tick),
    };
  }
}
