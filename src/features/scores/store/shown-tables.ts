// A handed-in game's tables are for those who can open it, and so are the tables of rules that only its draft has.

import { type RawBuilder, sql } from "kysely";
import type { ScoreTable } from "./score-types.ts";

/** The part of a `GameEntry` that matters here. */
export interface OpenGame {
  readonly id: string;
  readonly draft?: boolean;
  readonly handedIn?: { readonly draftVersions: readonly number[] };
}

function unseenVersions({ draft, handedIn }: OpenGame): readonly number[] {
  return draft ? [] : (handedIn?.draftVersions ?? []);
}

/** A table's setting names its version, unless that is 1. */
export function isTableOf(games: readonly OpenGame[], { game, setting }: ScoreTable): boolean {
  const entry = games.find(({ id }) => id === game);
  const version = Number(/, version (\d+)(,|$)/.exec(setting)?.[1] ?? 1);
  return entry !== undefined && !unseenVersions(entry).includes(version);
}

/** The same as a condition, which also holds for the tables of a plugin that is gone. */
export function shownWith(games: readonly OpenGame[]): RawBuilder<boolean> {
  const ids = sql.join(["", ...games.map(({ id }) => id)]);
  const open = sql<boolean>`(game in (${ids}) or game not in (select id from outside_games))`;
  const drafts = games.flatMap((game) => unseenVersions(game).map((version) => sql`(${game.id}, ${String(version)})`));
  if (drafts.length === 0) return open;
  return sql<boolean>`${open} and not exists (select 1 from (values ${sql.join(drafts)}) as drafts where column1 = game and
    (setting || ',' like '%, version ' || column2 || ',%' or (column2 = '1' and setting not like '%, version %')))`;
}
