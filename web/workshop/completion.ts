// Completes the game API, and the fields of a bot's state. No type is known, so the name before the dot has to tell it.

import type { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import type { Term } from "../../src/features/workshop/protocol.ts";

const KINDS: Readonly<Record<string, string>> = { solo: "SoloGame", "turn-based": "TurnGame", general: "GeneralGame" };
const SCENES = ["Scene", "SoloScene"];
const WORD = /^\w*$/;

/** The functions and fields of the kind of game that this source has. */
export function gameOwners(source: string): string[] {
  return [KINDS[/\bkind:\s*["']([\w-]+)/.exec(source)?.[1] ?? ""] ?? "GeneralGame", "GameBase"];
}

export function termsOf(terms: readonly Term[], owners: readonly string[]): Term[] {
  const all = owners.flatMap((owner) => terms.filter((term) => term.owner === owner));
  return all.filter(({ name }, index) => all.findIndex((other) => other.name === name) === index);
}

function optionOf({ name, signature, about }: Term): Completion {
  const type = /^[(<]/.test(signature) ? "method" : "property";
  const parameters = [...signature.matchAll(/[(,] ?(\w+\??):/g)].map(([, parameter]) => parameter);
  const info = [about, signature && name + signature].filter(Boolean).join("\n");
  return { label: name, type, detail: type === "method" ? `(${parameters.join(", ")})` : "", info: info || undefined };
}

function ownersBehind(name: string, source: string): string[] {
  const made = new RegExp(`\\b${name} = .*\\.(cells|at|part|centred|box)\\([^\\n]*;`).exec(source)?.[1];
  if (made) return [made === "cells" ? "Cells" : "Canvas"];
  if (name === "this") return gameOwners(source);
  return { canvas: ["Canvas"], random: ["Random"], scene: SCENES, setup: ["Setup"] }[name as "canvas"] ?? [];
}

/** The fields that the source itself gives its state. */
function stateFields(source: string, typed: string): Completion[] {
  const names = new Set([...source.matchAll(/\bstate\.(\w+)/g)].map(([, name = ""]) => name));
  return [...names].flatMap((label) => (label === typed ? [] : { label, type: "property" }));
}

function gameOptions(terms: readonly Term[], before: string, typed: string, source: string): Completion[] {
  const options = (owners: readonly string[]): Completion[] => termsOf(terms, owners).map(optionOf);
  if (/(?:\b(?:color|background): *|\.fill\()["']$/.test(before)) return options(["Color"]);
  const call = /\.(cells|at|part|centred|box)\([^()]*\)\.$/.exec(before)?.[1];
  if (call) return options([call === "cells" ? "Cells" : "Canvas"]);
  const name = /(\w+)\??\.$/.exec(before)?.[1];
  if (name === "state") return stateFields(source, typed);
  if (name) return Object.hasOwn(Object.prototype, name) ? [] : options(ownersBehind(name, source));
  if (typed && /\.(text|centre|paragraph|bigText)\(.*\{[^}]*$/.test(before) && /[{,] *$/.test(before))
    return options(["Style"]);
  return typed && /^ {2}$/.test(before) ? options(gameOwners(source)) : [];
}

function botOptions(terms: readonly Term[], before: string, python: boolean): Completion[] {
  const owner = (python ? /(\w+)(?:["']\])?(?:\[|\.get\()["']$/ : /(\w+)\??\.$/).exec(before)?.[1];
  if (owner === undefined) return [];
  return termsOf(terms, [owner === "snake" ? "you" : owner]).map(optionOf);
}

export function completeApi(terms: () => readonly Term[], kind: { isBot: boolean; python: boolean }) {
  return ({ state, pos }: CompletionContext): CompletionResult | null => {
    const line = state.sliceDoc(Math.max(state.doc.lineAt(pos).from, pos - 300), pos);
    const typed = /\w*$/.exec(line)?.[0] ?? "";
    const before = line.slice(0, line.length - typed.length);
    const options = kind.isBot
      ? botOptions(terms(), before, kind.python)
      : gameOptions(terms(), before, typed, state.doc.toString());
    return options.length > 0 ? { from: pos - typed.length, options, validFor: WORD } : null;
  };
}
