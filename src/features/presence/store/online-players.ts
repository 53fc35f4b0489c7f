// Lists the online players of all nodes, on demand and a page at a time.
import { sql } from "kysely";
import type { Route } from "../../../base/route.ts";
import { printable } from "../../../base/text.ts";
import { containing } from "../../../db/like.ts";
import type { Store } from "../../../db/store.ts";
import { nameKey, shownName } from "../../accounts/store/names.ts";
import { CODE_LENGTHS } from "../../matches/store/records.ts";
import type { Person } from "../../people/store/mutes.ts";
import { livePresence, VISIBLE } from "./online-summary.ts";

export interface OnlinePerson extends Person {
  /** Null in the menu. */
  readonly game: string | null;
  /** Where to watch them, if they are in a public game. */
  readonly watch?: Route;
  /** Whether the player is in a solo game on another node, which can be watched only on that node. */
  readonly outOfReach?: boolean;
}

interface PeopleQuery {
  /** A part of the name. */
  readonly search: string;
  readonly limit: number;
  readonly offset: number;
}

/** Each player once, earliest arrival first, so that new arrivals shift no rows. */
export function peopleOnline(store: Store, { search, limit, offset }: PeopleQuery): Promise<OnlinePerson[]> {
  const words = printable(search).trim();
  return store.read(async (database) => {
    const visible = livePresence(database).where(VISIBLE);
    const people = await visible
      .innerJoin("players", "players.id", "presence.player_id")
      .select(["players.id", "name", "name_key"])
      .where(
        sql<boolean>`not exists (select 1 from presence as earlier join nodes on nodes.id = earlier.node
          where earlier.player_id = presence.player_id and earlier.visible = 1 and nodes.until > ${Date.now()}
          and (earlier.since, earlier.node, earlier.slot) < (presence.since, presence.node, presence.slot))`,
      )
      .$if(words !== "", (query) =>
        // A hidden player's `name_key` is still that of their real name.
        query.where(
          sql<boolean>`(lower(name) like lower(${containing(words)}) escape '!'
            or (hidden_name is null and name_key like ${containing(nameKey(words))} escape '!'))`,
        ),
      )
      .orderBy("since")
      .orderBy("players.id")
      .limit(limit)
      .offset(offset)
      .execute();
    if (people.length === 0) return [];
    const sessions = await visible
      .select(["player_id", "node", "game", "listed_room", "watchable"])
      .where(
        "player_id",
        "in",
        people.map(({ id }) => id),
      )
      .orderBy("since", "desc")
      .execute();
    return people.map((row) => {
      const own = sessions.filter(({ player_id }) => player_id === row.id);
      const watched = own.find(({ watchable }) => watchable === 1);
      const game = (watched ?? own.find((one) => one.game !== null))?.game ?? null;
      // A public room is also listed only on its own node, but its code works from any.
      const outOfReach = watched?.listed_room?.length === CODE_LENGTHS.soloGame && watched.node !== store.bus.node;
      const watch =
        game !== null && watched?.listed_room ? { game, room: watched.listed_room, watch: true } : undefined;
      return { id: row.id, name: shownName(row), game, watch, outOfReach };
    });
  });
}
