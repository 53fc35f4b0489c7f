import { afterEach, expect, test } from "vitest";
import { fillPaint } from "../bench/year-paint.ts";
import { parseAnsi } from "../src/art/ansi.ts";
import { UTF8 } from "../src/art/flavour.ts";
import { Store } from "../src/db/store.ts";
import { packArt } from "../src/games/paint/gallery.ts";
import { publishDrawing, saveDrawing } from "../src/games/paint/store/drawings.ts";
import { paintStorage } from "../src/games/paint/store/tables.ts";
import { playerNamed, signIn } from "../src/services/players.ts";
import { scratch } from "./support/commands.ts";
import { jsonHere, runHere } from "./support/in-process.ts";
import { closeServers, fetchCookie, startServer, webPlay } from "./support/server.ts";
import { closeTerminals, KEYS, play } from "./support/tty.ts";

afterEach(() => {
  closeServers();
  closeTerminals();
});

async function withStore(home, work) {
  const store = new Store(home, undefined, [paintStorage]);
  return work(store).finally(() => store.close());
}

test("every one of 600 published drawings can be reached by the command, the page and the lobby", async () => {
  const home = scratch();
  await withStore(home, async (store) => {
    await signIn(store, { kind: "key", value: "ada" }, "ada");
    await fillPaint(store, 1, 1000);
  });
  const first = await runHere(home, ["arcade", "paint", "list", "--json"]);
  const rest = await jsonHere(home, ["arcade", "paint", "list", "--after", /--after (\d+)/.exec(first.stderr)[1]]);
  const names = [...JSON.parse(first.stdout), ...rest].map(({ name }) => name);
  expect([new Set(names).size, names.at(-1)]).toEqual([600, "cat 0"]);

  const server = await startServer([], { home });
  const walk = async (link) => {
    const page = await (await fetch(server.url + link)).text();
    const next = /rel="next" href="([^"]+)"/.exec(page)?.[1].replaceAll("&#38;", "&");
    return [...Array.from(page.matchAll(/<h2><bdi>(.*?)</g), ([, name]) => name), ...(next ? await walk(next) : [])];
  };
  expect(await walk("gallery")).toEqual(names);
  expect(await walk("gallery?search=CAS")).toEqual(names.filter((name) => name.startsWith("castle")).sort());

  const tty = play(home, ["arcade", "paint"]);
  await tty.sees("Menu");
  tty.send("\x0f");
  await tty.choose("Open");
  await tty.sees(names[0]);
  tty.send(`\x1b[F${KEYS.enter}`);
  await tty.sees(names[50]);
  await tty.choose("Search");
  await tty.sees("names begin with");
  tty.send("cat 0\r");
  await tty.sees(/cat 0 +ada/);
});

test("drawings of one name are each themselves in the gallery, and a revision's picture can be cached", async () => {
  const server = await startServer();
  const cookie = await fetchCookie(server);
  await (await webPlay(server, { cookie, game: "paint" })).sees("New drawing");
  const [bobName] = (await jsonHere(server.home, ["arcade", "admin", "players"])).map(({ name }) => name);
  const wide = "theirs".padEnd(100, ".");
  const cat = async (text) => {
    const { grid } = parseAnsi(text, { name: "cat" });
    return { name: "cat", kind: "art", content: await packArt({ grid, flavour: UTF8 }), width: grid.width, height: 1 };
  };
  const bob = await withStore(server.home, async (store) => {
    const ada = await signIn(store, { kind: "key", value: "ada" }, "ada");
    const bob = await store.read((database) => playerNamed(database, bobName));
    await saveDrawing(store, ada.id, await cat(`\x1b[31m${wide}`), false, true);
    await publishDrawing(store, ada.id, "cat", true);
    await saveDrawing(store, bob.id, await cat("mine"), false, true);
    return bob;
  });
  const get = (link, headers = { cookie }) => fetch(server.url + link.replaceAll("&amp;", "&"), { headers });
  const links = async (pattern) => Array.from((await (await get("gallery")).text()).matchAll(pattern), ([, at]) => at);
  const texts = await Promise.all(
    (await links(/href="(drawing\.txt[^"]+)"/g)).map(async (link) => (await (await get(link)).text()).trim()),
  );
  expect(texts).toEqual(["mine", wide]);

  const [own] = await links(/src="([^"]+)"/g);
  const picture = await get(own);
  const widthOf = async (reply) => Buffer.from(await reply.arrayBuffer()).readUInt32BE(16) / 8;
  expect([await widthOf(picture), picture.headers.get("cache-control")]).toEqual([4, expect.stringMatching(/max-age/)]);
  expect([(await get(own, {})).status, (await get("drawing.png?id=x")).status]).toEqual([404, 400]);
  await withStore(server.home, async (store) => saveDrawing(store, bob.id, await cat("mine again"), true, true));
  const [newer] = await links(/src="([^"]+)"/g);
  expect([newer === own, await widthOf(await get(newer))]).toEqual([false, 10]);
});
