import { expect, test } from "vitest";
import { useStores } from "../../../../test/support/stores.ts";
import { connect4Game } from "../../../games/connect4/definition.ts";
import { Match } from "../../../runtime/match.ts";
import { signIn } from "../../accounts/store/players.ts";
import { finishedMatchOf, saveMatch } from "../../matches/store/finished-match.ts";
import { findMatch } from "../../matches/store/records.ts";
import { gamesOf } from "./games.ts";
import { loadLog, packLog, pruneLogs } from "./logs.ts";
import { handInBot, removeBot } from "./ownership.ts";
import { listBots } from "./records.ts";
import { listRevisions, loadProgram } from "./revisions.ts";

const open = useStores();
const FAULT = { kind: "error", message: "NameError: nul \0 here", move: 1, line: 3 };
const LOG = { output: [{ move: 1, time: 0, text: "a\0b" }], traceback: "Traceback" };

async function handIn(store, owner, name, source) {
  const { id } = await signIn(store, { kind: "key", value: owner }, owner);
  return handInBot(store, { ownerId: id, name, game: "connect4" }, { language: "python", source });
}

/** The bot fails on its first move. */
async function lose(store, { id, name, revision }) {
  const who = { bot: id, revision };
  const match = new Match(connect4Game, { setup: {}, seed: 1, seats: [{ name, who }, { name: "random" }] });
  await match.apply(600, { ending: "error", seat: 0 });
  const log = await packLog({ connection: { who }, game: { fault: FAULT }, log: LOG }, 0);
  await saveMatch(store, { ...finishedMatchOf(match), logs: [log] });
}

const sourcesIn = (store) => store.read((database) => database.selectFrom("sources").select("size").execute());

test("revisions that are handed in at once get a number each", async () => {
  const store = await open();
  const other = await open(store);
  const bot = await handIn(store, "ada", "mini", "1");
  const later = await Promise.all([handIn(store, "ada", "mini", "22"), handIn(other, "ada", "mini", "333")]);
  expect((await listRevisions(store, bot.id, 10)).map(({ revision }) => revision)).toEqual([3, 2, 1]);
  expect(await Promise.all(later.map((one) => loadProgram(store, one)))).toMatchObject([
    { source: "22" },
    { source: "333" },
  ]);
  expect(await listBots(store, ["connect4"], 0, 10)).toMatchObject([{ name: "mini", revision: 3, online: true }]);
});

test("a source is stored once, and goes with the last bot that has it", async () => {
  const store = await open();
  const bots = [await handIn(store, "ada", "mini", "same"), await handIn(store, "bob", "maxi", "same")];
  await removeBot(store, bots[0]);
  expect(await sourcesIn(store)).toEqual([{ size: 4 }]);
  await removeBot(store, bots[1]);
  expect(await sourcesIn(store)).toEqual([]);
});

test("a game keeps its revision, fault and log, and old logs are pruned", async () => {
  const store = await open();
  const bot = await handIn(store, "ada", "mini", "1");
  await lose(store, bot);
  await lose(store, await handIn(store, "ada", "mini", "2"));
  const read = (id) => gamesOf(store, bot, { id, moderates: false }, { limit: 10 });
  const games = await read(bot.ownerId);
  expect(games).toMatchObject([{ revision: 2, result: "loss", fault: { line: 3 } }, { revision: 1 }]);
  expect((await read(0))[0].fault).toEqual({ kind: "error", message: "it failed with an error", move: 1, line: null });
  await store.write((database) => pruneLogs(database, bot.id, "other", 1));
  expect(await Promise.all(games.map(({ id }) => loadLog(store, id, 0)))).toEqual([LOG, undefined]);
});

test("the first game of a bot that has been removed meanwhile is stored without it", async () => {
  const store = await open();
  const bot = await handIn(store, "ada", "mini", "1");
  await removeBot(store, bot);
  await lose(store, bot);
  expect((await findMatch(store, 1)).seats[0]).toMatchObject({ name: "(removed bot)", bot_id: null, fault: null });
});
