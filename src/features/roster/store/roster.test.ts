import { expect, test } from "vitest";
import { useStores } from "../../../../test/support/stores.ts";
import { findByPlayerName, findPlayer, listPlayers } from "../../accounts/store/player-directory.ts";
import { importPeople } from "./import.ts";
import { markHandedOut, readMembers, removeMembers } from "./roster.ts";

const open = useStores();
const listed = (fullName) => ({
  line: 2,
  fullName,
  identifiers: [
    { kind: "studentid", value: "007", certain: true },
    { kind: "username", value: "ada", certain: true },
  ],
  columns: [{ heading: "Student ID", value: "007" }],
});

test("a member is added, renamed by their IDs, found by their whole name only for the host, and removed", async () => {
  const store = await open();
  const { cards } = await importPeople(store, [listed("Ada Byron")], { byOwner: true });
  await markHandedOut(store, cards);
  const [{ id }] = cards;
  const fullName = "Ada King, Countess of Lovelace";
  expect((await importPeople(store, [listed(fullName)], { byOwner: true })).cards).toEqual([]);
  expect(await store.read(readMembers)).toMatchObject([{ id, fullName, columns: listed(fullName).columns }]);
  expect((await findPlayer(store, fullName)).id).toBe(id);
  await expect(findByPlayerName(store, fullName)).rejects.toThrow("There is no player");
  await removeMembers(store, [id], true);
  expect(await listPlayers(store)).toEqual([]);
});
