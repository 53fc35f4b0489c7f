import { expect, test, vi } from "vitest";
import { useArcade } from "../../../../test/support/kit.ts";
import { send } from "../../inbox/store/inbox.ts";

const { open, clock } = useArcade();

// On SQLite, every process reads all of the one table of messages.
test.runIf(process.env.TEST_POSTGRES)(
  "a room's and a player's messages reach only the nodes that have them",
  async () => {
    const host = await open();
    const guest = await open({ beside: host });
    const bystander = await open({ beside: host });
    await bystander.ssh(undefined, { name: "cat" }).sees("Quit");
    // The link hands over all that the server sends it, whether or not anybody has subscribed.
    const spies = new Map([guest, bystander].map((node) => [node, vi.spyOn(node.store.bus, "deliver")]));
    const heard = (node) =>
      new Set(spies.get(node).mock.calls.flatMap(([topic]) => topic.match(/^(room|inbox) .*/)?.[0] ?? []));
    const ada = host.ssh("snake arena --seconds 120", { name: "ada" });
    const code = await clock.until(() => host.services.online.current.count > 1 && privateCode(host));
    const bob = guest.web(`snake?room=${code}`, { name: "bob" });
    await ada.sees("bob");
    await bob.sees("ada");
    await send(host.store, { to: 3, kind: "notice", text: "For Bob alone." });
    await bob.sees("For Bob alone.");
    expect([...heard(guest)]).toEqual(expect.arrayContaining([`room ${code} reports`, "inbox 3"]));

    bob.hangUp();
    await clock.until(() => !guest.store.bus.follows(`room ${code} reports`));
    await guest.store.bus.ready();
    spies.get(guest).mockClear();
    host.store.bus.publish(`room ${code} reports`, "{}");
    // Messages keep their order, so whoever has this one has had all that came before it.
    host.store.bus.publish("inbox everybody", "last");
    await clock.until(() => [guest, bystander].every((node) => heard(node).has("inbox everybody")));
    expect([[...heard(guest)], [...heard(bystander)]]).toEqual([["inbox everybody"], ["inbox everybody"]]);
  },
);

async function privateCode({ store }) {
  return (await store.read((database) => database.selectFrom("matches").select("code").executeTakeFirst()))?.code;
}
