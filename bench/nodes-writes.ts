import { Store } from "../src/db/store.ts";
import { saveSettings, signIn } from "../src/features/accounts/store/players.ts";
import { scratch } from "../test/support/commands.ts";
import { report } from "./measure.ts";

const NODES = 4;
const WRITERS = 3;
const TIME = 2000;
/** PostgreSQL waits this long in each commit, which stands in for a slow disk, or a standby that must confirm. */
const COMMIT_TIME = 50;

/** The write of a setting, changed in the way that is to be compared. */
const KINDS = {
  "that run alone": (store) => ({ write: (change) => store.write(change) }),
  "with keys": (store) => store,
  "with keys that announce nothing": (store) => ({
    write: (change, keys) => store.write((database) => change(database, () => {}), keys),
  }),
};

/** Twelve players on four nodes each write again and again. It shows which writes can commit at the same time. */
export async function writes(postgres) {
  const url = await postgres.newDatabase();
  await postgres.query(url, `alter database ${url.split("/").at(-1)} set commit_delay = ${COMMIT_TIME * 1000}`);
  await postgres.query(url, `alter database ${url.split("/").at(-1)} set commit_siblings = 0`);
  const stores = Array.from({ length: NODES }, () => new Store(scratch(), url));
  const writers = [];
  for (const store of stores.flatMap((one) => Array(WRITERS).fill(one)))
    writers.push({ store, player: await signIn(store, undefined, "writer") });
  for (const [name, wrap] of Object.entries(KINDS)) {
    const started = performance.now();
    let count = 0;
    const keepWriting = async ({ store, player }) => {
      for (; performance.now() < started + TIME; count++) await saveSettings(wrap(store), player.id, { count });
    };
    await Promise.all(writers.map(keepWriting));
    report(`Writes ${name}, at ${COMMIT_TIME} ms a commit`, (1000 * count) / (performance.now() - started), "/s");
  }
  await Promise.all(stores.map((store) => store.close()));
}
