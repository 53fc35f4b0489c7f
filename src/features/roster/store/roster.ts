// The roster: the players whom the host has made from class lists.
import { expressionBuilder } from "kysely";
import { Failure } from "../../../base/failure.ts";
import { quote } from "../../../base/text.ts";
import type { Database, Schema } from "../../../db/schema.ts";
import type { Store } from "../../../db/store.ts";
import { type CodeHolder, issueCodes, signOutEverywhere } from "../../accounts/store/personal-codes.ts";
import { deleteUnusedPlayers } from "../../accounts/store/player-directory.ts";
import { withdrawEverywhere } from "../../events/store/entrants.ts";
import { post } from "../../inbox/store/inbox.ts";
import type { KnownPerson } from "./resemblance.ts";

export interface Card extends CodeHolder {
  readonly fullName: string;
  /** For namesakes in the list that has just been imported: the e-mail address or number that tells them apart. */
  readonly reference?: string;
}

interface Member {
  readonly id: number;
  readonly name: string;
  readonly fullName: string;
  /** Whether they have ever come. */
  readonly seen: boolean;
}

export interface StoredMember extends Member, KnownPerson {
  /** Whether their player's name is still the one that an import made, and may follow the class list. */
  readonly namedByList: boolean;
  /** Whether their code was made and never handed out. */
  readonly cardDue: boolean;
  readonly moderator: boolean;
  /** Whether they have been taken off the roster. */
  readonly left?: boolean;
}

/** Whether a player's name is a whole name, perhaps shortened or numbered. */
function isMadeFrom(name: string, fullName: string): boolean {
  return name === fullName || (name.includes(" ") && name.split(" ")[0] === fullName.split(" ")[0]);
}

/** A teacher who has added themselves, to get a card for the console, is in no class list or gradebook. */
export function isTeacher({ moderator, columns }: StoredMember): boolean {
  return moderator && columns.length === 0;
}

/** With each person's identifying columns, which are for the host alone. */
export async function readMembers(database: Database): Promise<StoredMember[]> {
  const rows = await database
    .selectFrom("roster")
    .innerJoin("players", "players.id", "roster.player_id")
    .select(["id", "name", "full_name", "hidden_name", "name_locked", "named_at", "moderator", "route"])
    .select(["identifiers", "list_columns", "card_due"])
    .orderBy("id")
    .execute();
  return rows.map((row) => {
    const { id, name } = row;
    const fullName = row.full_name ?? name;
    // Every visit leaves a route, which unlike the address is never forgotten.
    const seen = row.route !== null;
    const chosen = row.name_locked === 1 || row.named_at > 0 || row.hidden_name !== null;
    return {
      id,
      name,
      fullName,
      seen,
      identifiers: JSON.parse(row.identifiers),
      columns: JSON.parse(row.list_columns),
      namedByList: !chosen && isMadeFrom(name, fullName),
      cardDue: row.card_due === 1 && !seen && row.moderator === 0,
      moderator: row.moderator === 1,
    };
  });
}

/** An import that lists one of them again gives them back their player, and with it their homework and drafts. */
export async function readLeavers(database: Database): Promise<StoredMember[]> {
  const rows = await database
    .selectFrom("leavers")
    .innerJoin("players", "players.id", "player_id")
    .select(["id", "name", "leavers.full_name as fullName", "identifiers"])
    .where("merged_into", "is", null)
    // Whoever imports a list gets its cards, and a moderator's is for the host alone to make.
    .where("moderator", "=", 0)
    .orderBy("id")
    .execute();
  const state = { seen: true, columns: [], namedByList: false, cardDue: true, moderator: false, left: true };
  return rows.map((row) => ({ ...row, ...state, identifiers: JSON.parse(row.identifiers) }));
}

async function rememberLeavers(database: Database, members: readonly StoredMember[]): Promise<void> {
  const ids = members.map(({ id }) => id);
  const authors = await database
    .selectFrom("bots")
    .select("owner_id as id")
    .where("owner_id", "in", ids)
    .union(database.selectFrom("code_drafts").select("player_id as id").where("player_id", "in", ids))
    .execute();
  const rows = members
    .filter((member) => authors.some(({ id }) => id === member.id))
    .map(({ id, fullName, identifiers }) => ({
      player_id: id,
      full_name: fullName,
      identifiers: JSON.stringify(identifiers),
    }));
  if (rows.length > 0) await database.insertInto("leavers").values(rows).execute();
}

export async function listMembers(store: Store): Promise<Member[]> {
  return (await store.read(readMembers)).map(({ id, name, fullName, seen }) => ({ id, name, fullName, seen }));
}

const CARDS_KEY = "cards";

/** Until this is called, importing these people again gives them new codes. */
export async function markHandedOut(store: Store, cards: readonly Card[]): Promise<void> {
  const ids = cards.map(({ id }) => id);
  await store.write(
    (database) => database.updateTable("roster").set({ card_due: 0 }).where("player_id", "in", ids).execute(),
    [CARDS_KEY],
  );
}

/**
 * Removes the members' codes, full names and columns, and withdraws them from running events. A player who never came
 * and owns no rows is deleted, and one who has written code is remembered as a leaver.
 */
export function removeMembers(store: Store, ids: readonly number[], byOwner: boolean): Promise<Member[]> {
  return store.write(async (database, announce) => {
    const members = new Map((await readMembers(database)).map((member) => [member.id, member]));
    const removed = ids.map((id) => {
      const member = members.get(id);
      if (!member) throw new Failure(`Player id:${id} is not on the roster.`);
      if (member.moderator && !byOwner)
        throw new Failure(`${quote(member.name)} is a moderator, whom only the host's own command line can remove.`);
      return member;
    });
    for (const id of ids) await withdrawEverywhere({ database, announce }, id);
    await rememberLeavers(database, removed);
    await database.deleteFrom("roster").where("player_id", "in", ids).execute();
    await database.deleteFrom("identities").where("player_id", "in", ids).where("kind", "=", "code").execute();
    await database.updateTable("players").set({ full_name: null }).where("id", "in", ids).execute();
    const player = expressionBuilder<Schema, "players">();
    await deleteUnusedPlayers(store, database, player("id", "in", ids).and("route", "is", null));
    for (const { id } of await database.selectFrom("players").select("id").where("id", "in", ids).execute())
      await post(database, announce, { to: id, kind: "kick", text: "The host has taken you off the class list." });
    // Nobody could erase a deleted player's name from the log later.
    await database
      .updateTable("host_log")
      .set({ subject: "(removed)", detail: "" })
      .where("subject_id", "in", ids)
      .where("subject_id", "not in", database.selectFrom("players").select("id").where("id", "in", ids))
      .execute();
    return removed;
  });
}

interface ReplaceCodeOptions {
  readonly signOut: boolean;
  /** A new code lets its bearer be that player, so only the owner may make one for a moderator. */
  readonly byOwner: boolean;
}

export function replaceCodes(
  store: Store,
  ids: readonly number[],
  { signOut, byOwner }: ReplaceCodeOptions,
): Promise<Card[]> {
  return store.write(
    async (database, announce) => {
      const rows = await database
        .selectFrom("players")
        .leftJoin("identities", (join) => join.onRef("player_id", "=", "id").on("kind", "=", "code"))
        .select(["id", "name", "full_name", "moderator", "kind"])
        .where("id", "in", ids)
        .orderBy("id")
        .execute();
      for (const { id, name, moderator, kind } of rows) {
        if (kind === null) throw new Failure(`${quote(name)} has no personal code to replace.`);
        if (moderator === 1 && !byOwner)
          throw new Failure(`${quote(name)} is a moderator, whose code only the host's own command line can replace.`);
        if (signOut) await signOutEverywhere({ database, announce }, id);
      }
      return issueCodes(
        database,
        rows.map(({ id, name, full_name }) => ({ id, name, fullName: full_name ?? name })),
      );
    },
    [CARDS_KEY],
  );
}
