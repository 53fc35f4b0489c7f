// A stored replay says who sat in each seat, and has no person's name. Names are looked up when it is read, so renaming,
// hiding and erasing reach every replay of that player and of nobody else.

import { inChunks } from "../../../base/chunks.ts";
import type { Database } from "../../../db/schema.ts";
import type { TimedEntry, Who } from "../../../runtime/log.ts";
import { twinName } from "../../../runtime/log.ts";
import { shownName } from "../../accounts/store/names.ts";
import type { ReplayDocument } from "./replay-json.ts";

/** Stands for a name in a stored replay. An empty name would be a vacant seat. */
const NAMELESS = "?";

interface Named {
  readonly name: string;
  readonly who?: Who | null;
}

type Seated = Pick<ReplayDocument, "who"> & {
  readonly setup: { readonly names: readonly string[] };
  readonly moves: readonly TimedEntry[];
};

/** An entry by which a known person takes a seat. A move in a match for several is never a plain object with these fields. */
function isArrival(entry: unknown): entry is Named & { readonly who: Who } {
  return typeof entry === "object" && entry !== null && "name" in entry && !!(entry as Named).who;
}

export function whoIn(document: ReplayDocument): Who[] {
  if (!document.who) return [];
  const arrivals = (document as Seated).moves.flatMap(([, entry]) => (isArrival(entry) ? entry.who : []));
  return [...document.who.filter((who) => who !== null), ...arrivals];
}

function renamed(document: ReplayDocument, change: (who: Who) => Named): ReplayDocument {
  if (!document.who) return document;
  const { setup, moves, who: people = [] } = document as Seated;
  const names = setup.names.map((name, seat) => (people[seat] ? change(people[seat]).name : name));
  const entries = moves.map((timed) =>
    isArrival(timed[1]) ? [timed[0], { ...timed[1], ...change(timed[1].who) }] : timed,
  );
  return { ...document, setup: { ...setup, names }, moves: entries };
}

export function withoutNames(document: ReplayDocument): ReplayDocument {
  return renamed(document, () => ({ name: NAMELESS }));
}

/** A replay for anybody to read: it has the names and the bots' revisions, and no longer the IDs. */
export function withNames(document: ReplayDocument, nameOf: (who: Who) => string | undefined): ReplayDocument {
  const gone = ({ bot }: Who): string => (bot === undefined ? "(a guest)" : "(removed bot)");
  const revisions = document.who?.map((who) => who?.revision ?? null);
  return {
    ...renamed(document, (who) => ({ name: nameOf(who) ?? gone(who), who: undefined })),
    who: undefined,
    ...(revisions?.some(Boolean) && { revisions }),
  };
}

/** Gives the name that each of these has now. */
export async function currentNames(
  database: Database,
  people: readonly Who[],
): Promise<(who: Who) => string | undefined> {
  const names = new Map<string, string>();
  for (const ids of inChunks([...new Set(people.flatMap(({ player }) => player ?? []))], 500)) {
    const rows = await database
      .selectFrom("players")
      .leftJoin("players as self", "self.id", "players.merged_into")
      .select(["players.id", "players.name", "players.name_key", "self.name as self_name", "self.name_key as self_key"])
      .where("players.id", "in", ids)
      .execute();
    for (const { id, self_name: name, self_key: name_key, ...own } of rows)
      names.set(`player ${id}`, shownName(name === null ? own : { name, name_key }));
  }
  const botIds = people.flatMap(({ bot }) => bot ?? []);
  const bots =
    botIds.length === 0
      ? []
      : await database.selectFrom("bots").select(["id", "name"]).where("id", "in", botIds).execute();
  for (const { id, name } of bots) names.set(`bot ${id}`, name);
  return (who) => {
    const name = names.get(who.bot === undefined ? `player ${who.player}` : `bot ${who.bot}`);
    return name && twinName(name, who);
  };
}
