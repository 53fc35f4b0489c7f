import { expect, test } from "vitest";
import { useStores } from "../../../../test/support/stores.ts";
import { findPlayer } from "../../accounts/store/player-directory.ts";
import { renamePlayer, signIn } from "../../accounts/store/players.ts";
import { listMaps, saveMap } from "../../maps/store/maps.ts";
import { erasePlayer } from "./erasure.ts";
import { setHidden } from "./hidden-players.ts";

const open = useStores({ quick: true });
const LEVELS = { game: "snake", noun: "level", command: "arcade snake level" };

test("a renaming that arrives just after its player was hidden or erased shows no name", async () => {
  const store = await open();
  const vandal = await signIn(store, { kind: "key", value: "vandal" }, "vandal");
  const shownName = async () => (await findPlayer(store, `id:${vandal.id}`)).shownName;
  await setHidden(store, [], vandal.id, true);
  await renamePlayer(store, vandal, "rude");
  expect(await shownName()).toBe(`(hidden ${vandal.id})`);
  await erasePlayer(store, vandal.id, []);
  await expect(renamePlayer(store, vandal, "ruder")).rejects.toThrow("erased");
  expect(await shownName()).toBe(`(erased ${vandal.id})`);
});

test("a map that is still being uploaded when its maker is hidden does not come into sight", async () => {
  const store = await open();
  const { id } = await signIn(store, { kind: "key", value: "vandal" }, "vandal");
  const upload = saveMap(store, LEVELS, { name: "rude", width: 2, lines: Array(2000).fill("SE") }, id, id, false);
  await Promise.all([expect(upload).rejects.toThrow("hidden your name"), setHidden(store, [], id, true)]);
  expect(await listMaps(store, LEVELS)).toEqual([]);
});
