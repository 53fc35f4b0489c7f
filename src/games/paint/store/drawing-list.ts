import { sql } from "kysely";
import type { Store } from "../../../db/store.ts";
import { nameKey } from "../../../features/accounts/store/names.ts";
import { checkDrawingName, type DrawingSummary, type Drawings, summarize, type Viewer } from "./drawings.ts";

export const MAX_LISTED = 500;

interface DrawingQuery {
  /** A prefix of the name, ignoring case and spacing. */
  readonly search?: string;
  /** The last drawing of the page before. */
  readonly after?: DrawingSummary;
  readonly limit?: number;
}

/** Each order is that of an index, so a page costs the same however many drawings there are. */
function pageOf(drawings: Drawings, key: string, after: DrawingSummary | undefined): Drawings {
  if (key === "") {
    const newest = drawings.orderBy("drawings.changed_at", "desc").orderBy("drawings.id", "desc");
    if (!after) return newest;
    return newest.where(sql<boolean>`(drawings.changed_at, drawings.id) < (${Date.parse(after.time)}, ${after.id})`);
  }
  const resumes = after && nameKey(after.name).startsWith(key);
  return drawings
    .where(
      resumes
        ? sql<boolean>`(search_key, drawings.id) > (${nameKey(after.name)}, ${after.id})`
        : sql<boolean>`search_key >= ${key}`,
    )
    .where("search_key", "<", `${key}\u{10ffff}`)
    .orderBy("search_key")
    .orderBy("drawings.id");
}

/** A page of the player's own drawings and then others' published ones: newest first, or by name in a search. */
export async function listDrawings(
  store: Store,
  viewer: Viewer,
  { search = "", after, limit = MAX_LISTED }: DrawingQuery = {},
): Promise<DrawingSummary[]> {
  const key = search.trim() === "" ? "" : nameKey(checkDrawingName(search));
  const pastOwn = after !== undefined && after.ownerId !== viewer;
  return store.read(async (database) => {
    const all = database.selectFrom("drawings");
    const own =
      pastOwn || viewer === undefined
        ? []
        : await summarize(pageOf(all.where("owner_id", "=", viewer), key, after).limit(limit));
    const published = all.where("public_name", "is not", null).where("held", "=", 0);
    const others = viewer === undefined ? published : published.where("owner_id", "!=", viewer);
    return [...own, ...(await summarize(pageOf(others, key, pastOwn ? after : undefined).limit(limit - own.length)))];
  });
}
