import { UsageFailure } from "../base/failure.ts";
import type { PageContext } from "../base/web.ts";
import { type Markup, markup } from "./html.ts";

export interface Page {
  readonly title: string;
  readonly body: Markup;
  /** Leaves out the heading and navigation, for the big screen. */
  readonly bare?: boolean;
  /** One of the arcade's own files. */
  readonly script?: string;
  readonly status?: 200 | 400 | 403 | 404 | 429 | 503;
  readonly headers?: Record<string, string>;
}

/** The relative path from this request's page to the front page. Relative links work under any sub-path. */
export function rootOf(context: PageContext): string {
  return "../".repeat(context.req.path.split("/").length - 2) || "./";
}

function header(context: PageContext): Markup {
  const root = rootOf(context);
  const links = context.var.navigation.map(
    ({ label, path }) =>
      markup`<a href="${root}${path}"${context.req.path.split("/")[1] === path ? markup` aria-current="page"` : ""}>${label}</a>`,
  );
  return markup`<header><a class="logo" href="${root}">${context.var.arcade.title}</a><nav class="tabs" aria-label="Pages">${links}</nav></header>`;
}

/** Answers with a whole page in the arcade's style. */
export function sendPage(context: PageContext, { title, body, bare, script, status = 200, headers }: Page): Response {
  const root = rootOf(context);
  const { title: name, welcome } = context.var.arcade;
  const content = bare
    ? body
    : markup`${header(context)}<main><h1>${title}</h1>${body}${welcome && markup`<p class="empty">${welcome}</p>`}</main>`;
  const page = markup`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="theme-color" content="#121212"><title>${title} · ${name}</title>
<link rel="icon" href="${root}icon.svg"><link rel="stylesheet" href="${root}app.css">${script ? markup`<script type="module" src="${root}${script}"></script>` : ""}</head>
<body class="document">${content}</body></html>
`;
  return context.html(page.source, status, headers);
}

/** Sections side by side, as many as fit, or a sentence if there are none. */
export function cards(sections: readonly Markup[], empty: string): Markup {
  return sections.length > 0 ? markup`<div class="cards">${sections}</div>` : markup`<p class="empty">${empty}</p>`;
}

type Cell = string | number | Markup;

/** A table whose second column, a name, takes the spare width. Its first row stands out. */
export function ranking(headings: readonly string[], rows: readonly (readonly Cell[])[]): Markup {
  const body = rows.map((row) => markup`<tr>${row.map((cell) => markup`<td>${cell}</td>`)}</tr>`);
  return markup`<table class="ranking"><thead><tr>${headings.map((text) => markup`<th>${text}</th>`)}</tr></thead>
<tbody>${body}</tbody></table>`;
}

export type Query = Readonly<Record<string, string>>;

/** Which page of a long list is asked for. */
export function pageOf({ page = "1" }: Query): number {
  if (!/^[1-9]\d{0,5}$/.test(page)) throw new UsageFailure("The page is a number from 1.");
  return Number(page);
}

/** The links to the pages before and after this one, in a list that has the newest first. */
export function pageLinks(path: string, query: Query, hasMore: boolean): Markup[] {
  const page = pageOf(query);
  const link = (label: string, target: number): Markup =>
    markup`<a href="${path}?${String(new URLSearchParams({ ...query, page: String(target) }))}">${label}</a>`;
  return [...(page > 1 ? [link("Newer", page - 1)] : []), ...(hasMore ? [link("Older", page + 1)] : [])];
}
