import { printableLines } from "../base/text.ts";

/** Markup that is safe as it is. */
export class Markup {
  constructor(readonly source: string) {}
}

type Value = string | number | Markup | readonly Markup[];

function sourceOf(value: Value): string {
  if (value instanceof Markup) return value.source;
  if (typeof value === "object") return value.map(sourceOf).join("");
  return printableLines(String(value)).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** A template for HTML or SVG in which every value is text, unless it is the result of another such template. */
export function markup(parts: TemplateStringsArray, ...values: Value[]): Markup {
  return new Markup(parts.reduce((source, part, index) => source + sourceOf(values[index - 1] ?? "") + part));
}

/** A whole page in the arcade's style. Its links are relative, so that it works under any sub-path. */
export function formatPage(title: string, body: Markup): string {
  return markup`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title} · ttycade</title><link rel="icon" href="icon.svg"><link rel="stylesheet" href="app.css"></head>
<body class="document">${body}</body></html>
`.source;
}
