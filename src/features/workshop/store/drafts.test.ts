import fc from "fast-check";
import { expect, test } from "vitest";
import { useStores } from "../../../../test/support/stores.ts";
import { LinkDown } from "../../../../web/workshop/link.ts";
import { OpenDraft, randomKey } from "../../../../web/workshop/open-draft.ts";
import { Outbox } from "../../../../web/workshop/outbox.ts";
import { TokenBucket } from "../../../base/token-bucket.ts";
import { copyArcade } from "../../../db/copy.ts";
import { createLinkCode, redeemLinkCode } from "../../accounts/store/device-links.ts";
import { moveIdentity } from "../../accounts/store/personal-codes.ts";
import { signIn } from "../../accounts/store/players.ts";
import { erasePlayer } from "../../moderation/store/erasure.ts";
import { personalData } from "../../moderation/store/personal-data.ts";
import { DRAFT_LIMITS, listDrafts, loadDraft, RESERVE, removeDraft, saveDraft } from "./drafts.ts";
import { answerOffer, offerTo } from "./ownership.ts";

const open = useStores();
const CONTENT = { name: "mini", game: "connect4", language: "python", source: "" };

const cookie = (value) => ({ kind: "cookie", value });
const player = (store, name) => signIn(store, cookie(name), name);
const fresh = (source) => ({ ...CONTENT, source, id: randomKey(), writer: randomKey(), edit: 1, base: null });
const sourcesOf = async (store, { id }) =>
  (await store.read((database) => personalData(database, id, false))).codeDrafts.map(({ source }) => source).sort();

/** What tabs of one browser share. */
function fakeStorage() {
  const items = new Map();
  return {
    get length() {
      return items.size;
    },
    key: (index) => [...items.keys()][index],
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, value) => items.set(key, value),
    removeItem: (key) => items.delete(key),
  };
}

/** The page's own outbox and draft, on a link that loses either the `requests` or the `answers`. */
function openTab(store, playerId, storage) {
  const tab = { loses: undefined };
  const answer = (name, body) =>
    name === "save"
      ? saveDraft(store, playerId, body.change)
      : store.read((database) => loadDraft(database, playerId, body.id));
  const link = {
    async call(name, body) {
      const { loses } = tab;
      const result = loses === "requests" ? undefined : await answer(name, body);
      if (loses) throw new LinkDown();
      return result;
    },
  };
  tab.outbox = new Outbox(link, () => storage, "unsent ");
  tab.open = (draft) => (tab.draft = new OpenDraft(link, tab.outbox, "", draft.id, draft, draft));
  return tab;
}

test("whatever two tabs, a bad link and closing do, every word that was typed is in a draft", async () => {
  const store = await open();
  const actions = ["type", "type", "type", "send", "send twice", "follow", "requests", "answers", "mend", "reopen"];
  const steps = fc.array(fc.tuple(fc.nat(1), fc.constantFrom(...actions)), { minLength: 12, maxLength: 24 });
  let [runs, copies] = [0, 0];
  const property = fc.asyncProperty(steps, async (script) => {
    const ada = await player(store, `ada${runs++}`);
    const [storage, first, words] = [fakeStorage(), fresh(""), []];
    const stored = (id) => store.read((database) => loadDraft(database, ada.id, id));
    const desk = async () => ({ drafts: await store.read((database) => listDrafts(database, ada.id)) });
    await saveDraft(store, ada.id, first);
    const tabs = [0, 1].map(() => openTab(store, ada.id, storage));
    for (const tab of tabs) tab.open(await stored(first.id));
    for (const [index, action] of script) {
      const tab = tabs[index];
      if (action === "type") {
        words.push(`<${words.length}>`);
        tab.draft.change({ source: tab.draft.content.source + words.at(-1) });
      } else if (action === "send") await tab.outbox.send();
      else if (action === "send twice") await Promise.all([tab.outbox.sendNow(), tab.outbox.send()]);
      else if (action === "follow") await tab.draft.follow(await desk());
      else if (action === "reopen") {
        tab.loses = "requests";
        tabs[index] = openTab(store, ada.id, storage);
        tabs[index].outbox.collect();
        tabs[index].open(await stored(tab.draft.id));
      } else tab.loses = action === "mend" ? undefined : action;
    }
    for (const tab of tabs) tab.loses = "requests";
    const next = openTab(store, ada.id, storage);
    next.outbox.collect();
    await next.outbox.send();
    const sources = await sourcesOf(store, ada);
    copies += sources.length - 1;
    expect(words.filter((word) => !sources.join().includes(word))).toEqual([]);
    expect(storage.length).toBe(0);
  });
  await fc.assert(property, { seed: 29, numRuns: 60 });
  expect(copies).toBeGreaterThan(0);
});

test("one writer makes no copy, however late or often its changes arrive, and every character is kept", async () => {
  const store = await open();
  const ada = await player(store, "ada");
  const change = fresh("");
  for (const edit of [1, 3, 2, 3]) await saveDraft(store, ada.id, { ...change, edit, source: `${edit} \0 é 🐍\r\n` });
  expect(await sourcesOf(store, ada)).toEqual(["3 \0 é 🐍\r\n"]);
});

test("two processes that change one version at once keep both changes", async () => {
  const store = await open();
  const [other, ada, first] = [await open(store), await player(store, "ada"), fresh("")];
  await saveDraft(store, ada.id, first);
  const change = (source) => ({ ...fresh(source), id: first.id, base: first });
  await Promise.all([saveDraft(store, ada.id, change("one")), saveDraft(other, ada.id, change("two"))]);
  expect(await sourcesOf(store, ada)).toEqual(["one", "two"]);
});

test("a draft that is deleted elsewhere is kept by the tab that has it open", async () => {
  const store = await open();
  const [ada, first] = [await player(store, "ada"), fresh("open")];
  await saveDraft(store, ada.id, first);
  const tab = openTab(store, ada.id, fakeStorage());
  tab.open(first);
  await removeDraft(store, ada.id, first.id);
  await tab.draft.follow({ drafts: [] });
  await tab.outbox.send();
  expect(await sourcesOf(store, ada)).toEqual(["open"]);
});

test("another player neither reads, replaces nor deletes a draft by its ID", async () => {
  const store = await open();
  const [ada, bob, change] = [await player(store, "ada"), await player(store, "bob"), fresh("ada's")];
  await saveDraft(store, ada.id, change);
  await expect(store.read((database) => loadDraft(database, bob.id, change.id))).rejects.toThrow("not one of yours");
  await saveDraft(store, bob.id, { ...change, edit: 2, source: "bob's" });
  await removeDraft(store, bob.id, change.id);
  expect([await sourcesOf(store, ada), await sourcesOf(store, bob)]).toEqual([["ada's"], ["bob's"]]);
});

test("drafts are bounded in number, in size and by the address's allowance, and a full player can still shorten one", async () => {
  const store = await open();
  const [ada, bob] = [await player(store, "ada"), await player(store, "bob")];
  const fill = (who, count, source) =>
    Promise.all(Array.from({ length: count }, () => saveDraft(store, who.id, fresh(source))));
  await fill(ada, RESERVE * DRAFT_LIMITS.count, "");
  await expect(saveDraft(store, ada.id, fresh(""))).rejects.toThrow("can have 40 drafts");
  const largest = "#".repeat(256 * 1024);
  await expect(saveDraft(store, bob.id, fresh(`${largest}#`))).rejects.toThrow("at most 256 KB");
  await expect(saveDraft(store, bob.id, fresh("12345"), new TokenBucket(4, 0))).rejects.toThrow("too much today");
  const [saved] = await fill(bob, (RESERVE * DRAFT_LIMITS.bytes) / largest.length, largest);
  await expect(saveDraft(store, bob.id, fresh("#"))).rejects.toThrow("4 MB in all");
  expect(await saveDraft(store, bob.id, { ...fresh("#"), ...saved, edit: 2 })).toEqual({ ...saved, edit: 2 });
});

test("a link moves drafts, a copy of the database has them, and erasing ends them for good", async () => {
  const [store, copy] = [await open(), await open()];
  const [ada, phone] = [await player(store, "ada"), await player(store, "phone")];
  await saveDraft(store, phone.id, fresh("before"));
  await redeemLinkCode(store, await createLinkCode(store, ada.id), phone, cookie("phone"));
  await saveDraft(store, phone.id, fresh("late"));
  await copyArcade(store, copy);
  expect(await sourcesOf(copy, ada)).toEqual(["before", "late"]);
  await erasePlayer(store, ada.id);
  expect(await saveDraft(store, phone.id, fresh("later"))).toBeUndefined();
  expect(await store.read((database) => database.selectFrom("code_drafts").select("id").execute())).toEqual([]);
});

test.each([true, false])(
  "a browser's drafts are offered to the card that signs in there, which answers %s",
  async (yes) => {
    const store = await open();
    const [ada, bob, before] = [await player(store, "ada"), await player(store, "bob"), await player(store, "desk")];
    const offer = ({ id }) => store.read((database) => offerTo(database, id));
    await saveDraft(store, before.id, fresh("early"));
    expect(await moveIdentity(store, cookie("desk"), ada.id)).toMatchObject({ name: "desk" });
    expect(await offer(ada)).toEqual({ from: before.id, author: "desk", names: ["mini"] });
    await expect(answerOffer(store, bob.id, before.id, true)).rejects.toThrow("no longer on offer");
    await answerOffer(store, ada.id, before.id, yes);
    await saveDraft(store, before.id, fresh("late"));
    expect(await sourcesOf(store, yes ? ada : before)).toEqual(["early", "late"]);
    expect(await sourcesOf(store, yes ? before : ada)).toEqual([]);

    // Ada has another way in, so she is somebody else than the next person.
    await moveIdentity(store, cookie("desk"), bob.id);
    expect([await offer(ada), await offer(bob)]).toEqual([undefined, undefined]);
  },
);

test("an offer ends when its author comes back", async () => {
  const store = await open();
  const [ada, before] = [await player(store, "ada"), await player(store, "desk")];
  await saveDraft(store, before.id, fresh("mine"));
  await moveIdentity(store, cookie("desk"), ada.id);
  await moveIdentity(store, cookie("home"), before.id);
  await expect(answerOffer(store, ada.id, before.id, true)).rejects.toThrow("no longer on offer");
});
