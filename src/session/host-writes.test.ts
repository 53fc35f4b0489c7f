import { sql } from "kysely";
import { describe, expect, test } from "vitest";
import { holdOpen, somebodyWaits } from "../../test/support/held-writes.ts";
import { SHORT_REPLAY } from "../../test/support/short-replay.ts";
import { useStores } from "../../test/support/stores.ts";
import { issueCodes } from "../features/accounts/store/personal-codes.ts";
import { renamePlayer, setModerator, signIn } from "../features/accounts/store/players.ts";
import { createAssignment, extendAssignment } from "../features/assignments/store/assignments.ts";
import { removeAssignment } from "../features/assignments/store/hand-ins.ts";
import { handInBot, removeBot } from "../features/bots/store/ownership.ts";
import { packSource } from "../features/code/store/sources.ts";
import { beginFixtures } from "../features/events/store/attendance.ts";
import { setResult } from "../features/events/store/corrections.ts";
import { addEntrants, beginAttempt, dropEntrant } from "../features/events/store/entrants.ts";
import { recordResult } from "../features/events/store/fixtures.ts";
import { createEvent, endEvent, pauseEvent, removeEvent } from "../features/events/store/lifecycle.ts";
import { startEvent } from "../features/events/store/rounds.ts";
import { loadEvent } from "../features/events/store/state.ts";
import { gameModeration } from "../features/gallery/moderation.ts";
import { handInGame, removeGame } from "../features/gallery/store/authoring.ts";
import { changeSettings } from "../features/hosting/store/settings.ts";
import { mapModeration } from "../features/maps/map-moderation.ts";
import { removeMap, saveMap } from "../features/maps/store/maps.ts";
import { commitForfeit } from "../features/matches/store/duel-log.ts";
import { findMatch, matchKey } from "../features/matches/store/records.ts";
import { ban, unban } from "../features/moderation/store/bans.ts";
import { erasePlayer } from "../features/moderation/store/erasure.ts";
import { setHidden } from "../features/moderation/store/hidden-players.ts";
import { writeLog } from "../features/moderation/store/log.ts";
import { dismissReportsAbout } from "../features/moderation/store/reports.ts";
import { findSubmission, setSubmissionShown } from "../features/moderation/store/submissions.ts";
import { Presence } from "../features/presence/store/presence.ts";
import { replaceCodes } from "../features/roster/store/roster.ts";
import { removeScore, saveScore } from "../features/scores/store/scores.ts";
import { connect4Game as type } from "../games/connect4/definition.ts";
import { paintModeration } from "../games/paint/moderation.ts";
import { publishDrawing, removeDrawing, saveDrawing } from "../games/paint/store/drawings.ts";
import { freezeCanvas, startCanvas } from "../games/place/store/repairs.ts";

const open = useStores();

const NEVER = new AbortController().signal;
const EVENT = {
  ...{ game: "connect4", title: "Connect 4", format: "swiss", bots: 0, rules: "connect4", rounds: 2 },
  ...{ duration: 600_000, grace: 60_000, break_time: 0, map_name: null, map_owner_id: null },
  setup: { rows: 6, columns: 7, clock: 0 },
};

const times = (count, work) => Promise.all(Array.from({ length: count }, (_, index) => work(index)));
const rowsOf = (store, table) => store.read((database) => database.selectFrom(table).selectAll().execute());
const begin = async (store, name) => beginFixtures(store, type, await loadEvent(store, name));
const resign = (store, match) => commitForfeit(store, type, match, { ending: "resigned", seat: 0 });
const take = (store, match) =>
  store.write((database, announce) => recordResult({ database, announce }, match), [matchKey(match.id)]);
const handIn = (store, { id }, name, source = "pass") =>
  handInBot(store, { ownerId: id, name, game: "connect4" }, { language: "python", source });

/** Three nodes, and players who are online. `node(n)` takes the nodes in turn. */
async function arcade(playerCount) {
  const store = await open();
  const players = await times(playerCount, (n) => signIn(store, { kind: "key", value: `p${n}` }, `p${n}`));
  const presence = new Presence(store);
  for (const { id } of players) presence.register({ playerId: id, visible: true });
  await presence.close();
  const stores = [store, await open(store), await open(store)];
  return { store, players, node: (index) => stores[index % stores.length] };
}

async function started(store, name, players, format = "swiss") {
  await createEvent(store, { ...EVENT, name, format });
  await addEntrants(store, name, players);
  await startEvent(store, name);
}

/** An event whose first round is being played, and that round's matches. */
async function running(store, name, players) {
  await started(store, name, players);
  await begin(store, name);
  return Promise.all((await loadEvent(store, name)).fixtures.map(({ matchId }) => findMatch(store, matchId)));
}

describe("nodes that run events at the same time", () => {
  test("enter each player once, make each match once, and end the round with its last result", async () => {
    const { store, players, node } = await arcade(12);
    await createEvent(store, { ...EVENT, name: "cup" });
    await times(24, (n) => addEntrants(node(n), "cup", [players[n >> 1]]));
    await startEvent(store, "cup");
    await times(3, (n) => begin(node(n), "cup"));
    const matches = await rowsOf(store, "matches");
    expect([(await rowsOf(store, "entrants")).length, matches.length]).toEqual([12, 6]);
    const ended = await times(6, async (n) => resign(node(n), await findMatch(store, matches[n].id)));
    await times(6, (n) => take(node(n), ended[n]));
    const { event, fixtures } = await loadEvent(store, "cup");
    expect([fixtures.map(({ points }) => points), event.due_at]).toEqual([Array(6).fill([0, 1]), expect.any(Number)]);
  });

  test("give nobody a match in two events at once", async () => {
    const { store, players, node } = await arcade(2);
    await times(3, (n) => started(node(n), `cup${n}`, players));
    await times(3, (n) => begin(node(n), `cup${n}`));
    expect(await rowsOf(store, "matches")).toHaveLength(1);
  });

  test("number a bot's revisions without a gap, give its name to one player, and keep the limit of bots", async () => {
    const { store, players, node } = await arcade(4);
    const bots = await times(9, (n) => handIn(node(n), players[0], "viper", `# ${n % 2}`));
    expect(bots.map(({ revision }) => revision).sort()).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9]);
    await times(3, (n) =>
      handIn(node(n), players[n + 1], "cobra").catch((error) => expect(error.message).toMatch("belongs")),
    );
    await times(12, (n) =>
      handIn(node(n), players[0], `bot${n}`).catch((error) => expect(error.message).toMatch("limit")),
    );
    expect(await rowsOf(store, "bots")).toHaveLength(11);
  });
});

describe.runIf(process.env.TEST_POSTGRES)("on PostgreSQL", () => {
  const manifest = { facts: { id: "dice", title: "Dice", tagline: "Throw.", version: 1 }, rules: "r" };
  const TABLE = { game: "snake", setting: "event race" };

  /** Each prepares what it needs, and returns the write. */
  const WRITES = {
    "making an event": () => (held) => createEvent(held, { ...EVENT, name: "cup" }),
    joining: async (store, players) => {
      await createEvent(store, { ...EVENT, name: "cup" });
      return (held) => addEntrants(held, "cup", players);
    },
    "pairing a round": async (store, players) => {
      await createEvent(store, { ...EVENT, name: "cup" });
      await addEntrants(store, "cup", players);
      return (held) => startEvent(held, "cup");
    },
    "making a round's matches": async (store, players) => {
      await started(store, "cup", players);
      return (held) => begin(held, "cup");
    },
    "an attempt in a contest": async (store, players) => {
      await started(store, "race", players, "scores");
      const [{ id: playerId }] = players;
      const { record } = await beginAttempt(store, (await loadEvent(store, "race")).event.id, playerId);
      return (held) => saveScore(held, { ...TABLE, playerId, score: 3 }, SHORT_REPLAY, record);
    },
    ...Object.fromEntries(
      Object.entries({
        "taking a result": async (held, _, match, store) => take(held, await resign(store, match)),
        "correcting a result": async (held) =>
          setResult(held, "cup", (await loadEvent(held, "cup")).fixtures[0].id, [1, 0]),
        "leaving an event": (held, [ada]) => dropEntrant(held, "cup", ada),
        "a pause": (held) => pauseEvent(held, "cup"),
        "an early end": (held) => endEvent(held, "cup", NEVER),
        "banning an entrant": (held, [ada]) => ban(held, ada, "", false),
      }).map(([name, write]) => [
        name,
        async (store, players) => {
          const [match] = await running(store, "cup", players);
          return (held) => write(held, players, match, store);
        },
      ]),
    ),
    "lifting a ban":
      (_, [ada]) =>
      (held) =>
        unban(held, ada.id),
    "making a moderator":
      (_, [ada]) =>
      (held) =>
        setModerator(held, ada, true),
    "the host's log": () => (held) => writeLog(held, { actor: "host", action: "kick", subject: "", detail: "" }),
    "dismissing reports":
      (_, [ada]) =>
      (held) =>
        dismissReportsAbout(held, ada.id),
    "freezing the canvas": () => (held) => freezeCanvas(held, true),
    "handing in a bot":
      (_, [ada]) =>
      (held) =>
        handIn(held, ada, "viper", "# own"),
    "handing in a game":
      (_, [ada]) =>
      async (held) =>
        handInGame(held, ada.id, { source: await packSource("// dice"), language: "javascript", manifest }),
  };

  const LEVELS = { game: "snake", noun: "level", command: "arcade snake level" };
  const LEVEL = { name: "maze", width: 2, lines: ["SE"] };
  const KINDS = [mapModeration(LEVELS).works, paintModeration.works, gameModeration.works];
  const SKETCH = { name: "cat", kind: "text", width: 1, height: 1, content: "x" };
  const HOMEWORK = {
    ...{ name: "hw", game: "connect4", instructions: "", terms: "{}", version: 1, source: null, due: 4e12 },
    goals: [{ level: "random", bot_id: null, revision: 0, wins: 1, games: 1, points: 1 }],
  };
  const scoreOnMap = (store, { id }) =>
    saveScore(store, { game: "snake", setting: "maze", map: "maze", playerId: id, score: 1 }, SHORT_REPLAY);

  /** All that a moderator could have to deal with. */
  async function worksOf(store, ada) {
    await saveMap(store, LEVELS, LEVEL, ada.id, ada.id, false);
    await saveDrawing(store, ada.id, SKETCH, false, true);
    await publishDrawing(store, ada.id, "cat", true);
    await handInGame(store, ada.id, { source: await packSource("// dice"), language: "javascript", manifest });
    const member = { player_id: ada.id, card_due: 1, identifiers: "{}", list_columns: "[]" };
    await store.write((database) => database.insertInto("roster").values(member).execute());
    await store.write((database) => issueCodes(database, [ada]));
    return {
      ada,
      score: await scoreOnMap(store, ada),
      bot: await handIn(store, ada, "viper", "# own"),
      assignment: await createAssignment(store, HOMEWORK),
      map: await findSubmission(store, KINDS[0], "maze"),
    };
  }

  /** Each with the number of its earlier writes that are let through. */
  const DEEDS = {
    "changing a setting": [(held) => changeSettings(held, { title: "Club" })],
    renaming: [(held, { ada }) => renamePlayer(held, ada, "grace", "host")],
    "hiding a player": [(held, { ada }) => setHidden(held, KINDS, ada.id, true)],
    "hiding a map": [(held, { map }) => setSubmissionShown(held, KINDS[0], map, false)],
    "erasing bots": [(held, { ada }) => erasePlayer(held, ada.id), 1],
    "erasing scores": [(held, { ada }) => erasePlayer(held, ada.id), 2],
    "erasing a name": [(held, { ada }) => erasePlayer(held, ada.id), 4],
    "erasing drawings": [(held, { ada }) => paintModeration.erase(held, [ada.id])],
    "erasing games": [(held, { ada }) => gameModeration.erase(held, [ada.id])],
    "removing a score": [(held, { score }) => removeScore(held, `id:${score.id}`)],
    "removing a map": [(held) => removeMap(held, LEVELS, "maze", "anybody")],
    "removing a drawing": [(held) => removeDrawing(held, "cat")],
    "removing a bot": [(held, { bot }) => removeBot(held, bot)],
    "removing a game": [(held) => removeGame(held, "dice")],
    "replacing a code": [(held, { ada }) => replaceCodes(held, [ada.id], { signOut: true, byOwner: true })],
    "setting homework": [(held) => createAssignment(held, { ...HOMEWORK, name: "next" })],
    "giving an extension": [(held, { ada }) => extendAssignment(held, "hw", 5e12, ada)],
    "removing homework": [(held, { assignment }) => removeAssignment(held, assignment)],
    "starting a canvas": [(held) => startCanvas(held, 10, 10)],
  };
  for (const [name, [deed]] of Object.entries(DEEDS))
    WRITES[name] = async (store, [ada]) => {
      const works = await worksOf(store, ada);
      return (held) => deed(held, works);
    };
  WRITES["removing a contest"] = async (store, players) => {
    await (await WRITES["an attempt in a contest"](store, players))(store);
    await endEvent(store, "race", NEVER);
    return (held) => removeEvent(held, "race");
  };

  test.each(Object.keys(WRITES))("%s, held open, stops neither a player nor another event", async (kind) => {
    const { store, players, node } = await arcade(4);
    const others = players.splice(2);
    const [match] = await running(store, "other", others);
    const held = await holdOpen(store, await WRITES[kind](store, players), DEEDS[kind]?.[1]);
    await take(node(1), await resign(store, match));
    await saveScore(node(1), { game: "snake", setting: "classic", playerId: others[0].id, score: 1 }, SHORT_REPLAY);
    await handIn(store, others[0], "cobra");
    expect((await loadEvent(store, "other")).fixtures[0].points).toEqual([0, 1]);
    await held.release();
  });

  test("an early end waits for a match that is just ending, and counts it", async () => {
    const { store, players, node } = await arcade(2);
    const [match] = await running(store, "cup", players);
    const held = await holdOpen(store, (holding) => resign(holding, match));
    const ending = endEvent(node(1), "cup", NEVER);
    await somebodyWaits(store);
    await Promise.all([held.release(), ending]);
    expect((await loadEvent(store, "cup")).fixtures).toMatchObject([{ points: [0, 1] }]);
  });

  test("a ban waits for the round that is being paired, and forfeits the game in it", async () => {
    const { store, players, node } = await arcade(2);
    const held = await holdOpen(store, await WRITES["pairing a round"](store, players));
    const banning = ban(node(1), players[0], "", false);
    await somebodyWaits(store);
    await Promise.all([held.release(), banning]);
    const { entrants, fixtures } = await loadEvent(store, "cup");
    expect([entrants.filter(({ active }) => active).length, fixtures[0].absent.length]).toEqual([1, 1]);
  });

  test("the first score on a map waits for the map's hiding, and its table is hidden", async () => {
    const { store, players, node } = await arcade(2);
    await saveMap(store, LEVELS, LEVEL, players[0].id, players[0].id, false);
    const map = await findSubmission(store, KINDS[0], "maze");
    const held = await holdOpen(store, (holding) => setSubmissionShown(holding, KINDS[0], map, false));
    const scoring = scoreOnMap(node(1), players[1]);
    await somebodyWaits(store);
    await Promise.all([held.release(), scoring]);
    expect(await rowsOf(store, "score_tables")).toMatchObject([{ hidden: 2 }]);
  });

  test("a bot that is handed in while its owner is being hidden is refused", async () => {
    const { store, players, node } = await arcade(1);
    const held = await holdOpen(store, (holding) => setHidden(holding, KINDS, players[0].id, true));
    const refused = expect(handIn(node(1), players[0], "rude")).rejects.toThrow("hidden");
    await somebodyWaits(store);
    await Promise.all([held.release(), refused]);
  });

  test("of two who take one name at once, the second is told that it is taken", async () => {
    const { store, players, node } = await arcade(2);
    const held = await holdOpen(store, (holding) => renamePlayer(holding, players[0], "grace"));
    const refused = expect(renamePlayer(node(1), players[1], "Grace")).rejects.toThrow("is taken");
    await somebodyWaits(store);
    await Promise.all([held.release(), refused]);
  });

  test("none of them has had a deadlock", async () => {
    const store = await open();
    const deadlocks = sql`select cast(sum(deadlocks) as integer) as count from pg_stat_database`;
    expect((await store.read((database) => deadlocks.execute(database))).rows).toEqual([{ count: 0 }]);
  });
});
