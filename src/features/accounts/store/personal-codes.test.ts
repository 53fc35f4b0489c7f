import { expect, test } from "vitest";
import { useStores } from "../../../../test/support/stores.ts";
import { setHidden } from "../../moderation/store/hidden-players.ts";
import { requestCode } from "./personal-codes.ts";
import { findPlayer } from "./player-directory.ts";
import { signIn } from "./players.ts";

const open = useStores();

test("a hidden guest who takes a code stays hidden, and comes back under a name that is theirs alone", async () => {
  const store = await open();
  const guest = await signIn(store, undefined, "bob");
  await setHidden(store, [], guest.id, true);
  const bob = await signIn(store, { kind: "key", value: "bob" }, "bob");
  expect((await requestCode(store, guest.id)).name).toBe(`(hidden ${guest.id})`);
  await setHidden(store, [], guest.id, false);
  const { name } = await findPlayer(store, `id:${guest.id}`);
  expect(name).not.toBe(bob.name);
  expect((await findPlayer(store, name)).id).toBe(guest.id);
});
