import { gzipSync } from "node:zlib";
import { sql } from "kysely";
import { expect, test } from "vitest";
import { useStores } from "../../../../test/support/stores.ts";
import { MIGRATIONS } from "../../../db/migrations/list.ts";
import { ID } from "../../../db/migrations/step.ts";
import { signIn } from "../../../features/accounts/store/players.ts";
import { setHidden } from "../../../features/moderation/store/hidden-players.ts";
import { DRAFT_QUOTA, listDrafts, loadDraft, removeDraft, saveDraft } from "./drafts.ts";
import { listDrawings } from "./drawing-list.ts";
import { DrawingConflict, loadDrawing, mergeDrawings, publishDrawing, removeDrawing, saveDrawing } from "./drawings.ts";
import { paintStorage } from "./tables.ts";

const open = useStores({ quick: true });
const person = async (store, name) => (await signIn(store, { kind: "key", value: name }, name)).id;
const drawing = (name, content = name) => ({ name, kind: "art", content, width: 1, height: 1 });
const draft = (content) => ({ kind: "art", content });
const draftsOf = async (store, id) =>
  Promise.all((await listDrafts(store, id)).map((summary) => loadDraft(store, id, summary.id)));

test("of two saves against one revision, only one goes through", async () => {
  const store = await open();
  const ada = await person(store, "ada");
  const read = await saveDrawing(store, ada, drawing("cat"), false, true);
  const saves = await Promise.allSettled(
    [store, await open(store)].map((one, index) => saveDrawing(one, ada, drawing("cat", `${index}`), read, true)),
  );
  const winner = saves.findIndex(({ status }) => status === "fulfilled");
  expect(saves[1 - winner].reason).toBeInstanceOf(DrawingConflict);
  await expect(removeDrawing(store, read.id, ada, read.revision)).rejects.toThrow("saved somewhere else");
  await expect(publishDrawing(store, ada, read.id, true, read.revision)).rejects.toThrow("saved somewhere else");
  expect(await loadDrawing(store, read.id, ada)).toMatchObject({ content: `${winner}`, revision: 2 });
});

test("a stale draft becomes one of its own, and none is dropped at the limit", async () => {
  const store = await open();
  const ada = await person(store, "ada");
  const read = await saveDraft(store, ada, draft("first"), undefined, true);
  const newer = await saveDraft(store, ada, draft("newer"), read, true);
  await saveDraft(store, ada, draft("stale"), read, true);
  expect(await removeDraft(store, read)).toBe(false);
  expect((await draftsOf(store, ada)).map(({ content }) => content)).toEqual(["stale", "newer"]);
  const filler = { player_id: ada, kind: "art", resumes: 1, changed_at: 0, data: gzipSync("") };
  await store.write((database) =>
    database
      .insertInto("drafts")
      .values(new Array(DRAFT_QUOTA - 2).fill(filler))
      .execute(),
  );
  await expect(saveDraft(store, ada, draft("more"), undefined, true)).rejects.toThrow("limit of 50 drafts");
  await saveDraft(store, ada, draft("newest"), newer, true);
  expect(await listDrafts(store, ada)).toHaveLength(DRAFT_QUOTA);
  await expect(loadDraft(store, await person(store, "bob"), newer.id)).rejects.toThrow("no draft");
});

test("linking keeps every drawing and draft, and what was published stays so", async () => {
  const store = await open();
  const ada = await person(store, "ada");
  const phone = await person(store, "phone");
  const long = "x".repeat(60);
  for (const id of [ada, phone]) {
    for (const name of ["cat", "cat 2", long]) await saveDrawing(store, id, drawing(name, `${id}`), false, true);
    await saveDraft(store, id, { ...draft(`${id}`), name: "cat" }, undefined, true);
  }
  await publishDrawing(store, phone, "cat", true);
  await store.write((database) => mergeDrawings(database, phone, ada));
  expect((await listDrawings(store, ada)).map(({ name }) => name).sort()).toEqual(
    ["cat", "cat 2", "cat 2 2", "cat 3", `${"x".repeat(58)} 2`, long].sort(),
  );
  expect([(await loadDrawing(store, "cat", 0)).content, (await listDrafts(store, ada)).length]).toEqual([
    `${phone}`,
    2,
  ]);
});

test("pages of any size add up to the whole list, in a search too", async () => {
  const store = await open();
  const ada = await person(store, "ada");
  const bob = await person(store, "bob");
  for (const name of ["Cat", "c_t", "cat!", "cat 漢"]) await saveDrawing(store, ada, drawing(name), false, true);
  for (const name of ["cat", "CAT", "caté", "dog"]) {
    await saveDrawing(store, bob, drawing(name), false, true);
    await publishDrawing(store, bob, name, true);
  }
  await saveDrawing(store, bob, drawing("cat in private"), false, true);
  await store.write((database) => database.updateTable("drawings").set({ changed_at: 5 }).execute());
  const walk = async (query) => {
    const page = await listDrawings(store, ada, query);
    return page.length === 0
      ? []
      : [...page.map(({ name }) => name), ...(await walk({ ...query, after: page.at(-1) }))];
  };
  for (const limit of [1, 3, 4]) {
    expect(await walk({ limit })).toEqual(["cat 漢", "cat!", "c_t", "Cat", "dog", "caté", "CAT", "cat"]);
    expect(await walk({ limit, search: "cAt" })).toEqual(["Cat", "cat!", "cat 漢", "cat", "CAT", "caté"]);
  }
  expect(await walk({ search: "c_" })).toEqual(["c_t"]);
});

test("each kind of draft of release 0.1.0 is migrated", async () => {
  const store = await open();
  const ada = await person(store, "ada");
  const bob = await person(store, "bob");
  const dialect = store.isPostgres ? "postgres" : "sqlite";
  const content = (slot) => JSON.stringify({ ansi: slot, stamp: slot.startsWith("file") ? "7 7" : undefined });
  const slots = ["new art", "file /a b.txt", "gallery Cat", "gallery old", "gallery unsaved", "copy of dog"];
  await store.write(async (database) => {
    const apply = async (step) => {
      if (typeof step !== "string") return step(database, dialect);
      const forPostgres = step.replace(ID, "bigserial primary key").replace(" blob ", " bytea ");
      await sql.raw(store.isPostgres ? forPostgres : step).execute(database);
    };
    const released = MIGRATIONS[3].filter((step) => /^create table (drawings|drafts)/.test(step));
    for (const step of ["drop table drafts", "drop table drawings", ...released]) await apply(step);
    const row = { kind: "art", width: 1, height: 1, data: gzipSync("picture") };
    const drawings = [
      { ...row, owner_id: ada, name: "Cat", public_name: null, changed_at: 1 },
      { ...row, owner_id: ada, name: "old", public_name: null, changed_at: 99 },
      { ...row, owner_id: bob, name: "dog", public_name: "dog", changed_at: 1 },
    ];
    const drafts = slots.map((slot, index) => ({ slot, changed_at: 20 - index, data: gzipSync(content(slot)) }));
    await database.insertInto("drawings").values(drawings).execute();
    await database
      .insertInto("drafts")
      .values(drafts.map((one) => ({ ...one, player_id: ada, kind: "art" })))
      .execute();
    for (const step of paintStorage.migrations[0]) await apply(step);
  });
  const drafts = await draftsOf(store, ada);
  expect(drafts.map((one) => one.content)).toEqual(slots.map(content));
  expect(drafts).toMatchObject([
    { path: null, name: null, drawing_id: null, resumes: 1 },
    { path: "/a b.txt", stamp: "7 7", resumes: 1 },
    { name: "Cat", drawing_id: 1, drawing_revision: 0, resumes: 1 },
    { name: "old", drawing_id: 2, resumes: 0 },
    { name: "unsaved", drawing_id: null, resumes: 1 },
    { name: null, drawing_id: 3, resumes: 1 },
  ]);
  expect(await listDrawings(store, ada, { search: "ca" })).toMatchObject([{ name: "Cat", revision: 1 }]);
});

test("a window that is still open when its player is hidden or erased stores and publishes nothing more", async () => {
  const store = await open();
  const ada = await person(store, "ada");
  await saveDrawing(store, ada, drawing("cat"), false, true);
  await setHidden(store, [], ada, true);
  await expect(publishDrawing(store, ada, "cat", true)).rejects.toThrow("hidden your name");
  await expect(saveDrawing(store, ada, drawing("dog"), false, true)).rejects.toThrow("hidden your name");
  await expect(saveDraft(store, ada, draft("dog"), undefined, true)).rejects.toThrow("hidden your name");
  expect(await listDrawings(store, ada)).toMatchObject([{ name: "cat", published: false }]);
  expect(await draftsOf(store, ada)).toEqual([]);
});
