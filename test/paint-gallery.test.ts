import { expect, test } from "vitest";
import { fillPaint } from "../bench/year-paint.ts";
import { parseAnsi } from "../src/art/ansi.ts";
import { UTF8 } from "../src/art/file-format.ts";
import { signIn } from "../src/features/accounts/store/players.ts";
import { packArt } from "../src/games/paint/gallery.ts";
import { publishDrawing, saveDrawing } from "../src/games/paint/store/drawings.ts";
import { useArcade } from "./support/kit.ts";
import { pagesOf } from "./support/pages.ts";
import { KEYS } from "./support/tty.ts";

const { open } = useArcade();

test("every one of 600 published drawings can be reached by the command, the page and the lobby", async () => {
  const arcade = await open();
  await signIn(arcade.store, { kind: "key", value: "ada" }, "ada");
  await fillPaint(arcade.store, 1, 1000);
  const first = await arcade.run(["paint", "list", "--json"]);
  const rest = await arcade.json(["paint", "list", "--after", /--after (\d+)/.exec(first.stderr)[1]]);
  const names = [...JSON.parse(first.stdout), ...rest].map(({ name }) => name);
  expect([new Set(names).size, names.at(-1)]).toEqual([600, "cat 0"]);

  const walk = async (link) => {
    const page = (await pagesOf(arcade).get(`/${link}`)).text;
    const next = /rel="next" href="([^"]+)"/.exec(page)?.[1].replaceAll("&#38;", "&");
    return [...Array.from(page.matchAll(/<h2><bdi>(.*?)</g), ([, name]) => name), ...(next ? await walk(next) : [])];
  };
  expect(await walk("gallery")).toEqual(names);
  expect(await walk("gallery?search=CAS")).toEqual(names.filter((name) => name.startsWith("castle")).sort());

  const tty = arcade.local(["paint"]);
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
  const arcade = await open();
  const { store } = arcade;
  const wide = "theirs".padEnd(100, ".");
  const cat = async (text) => {
    const { grid } = parseAnsi(text, { name: "cat" });
    return {
      name: "cat",
      kind: "art",
      content: await packArt({ grid, fileFormat: UTF8 }),
      width: grid.width,
      height: 1,
    };
  };
  const ada = await signIn(store, { kind: "key", value: "ada" }, "ada");
  const bob = await signIn(store, { kind: "cookie", value: "bob" }, "bob");
  await saveDrawing(store, ada.id, await cat(`\x1b[31m${wide}`), false, true);
  await publishDrawing(store, ada.id, "cat", true);
  await saveDrawing(store, bob.id, await cat("mine"), false, true);
  const get = (link, cookie = "bob") => pagesOf(arcade).request(`/${link.replaceAll("&amp;", "&")}`, cookie);
  const links = async (pattern) => Array.from((await (await get("gallery")).text()).matchAll(pattern), ([, at]) => at);
  const texts = await Promise.all(
    (await links(/href="(drawing\.txt[^"]+)"/g)).map(async (link) => (await (await get(link)).text()).trim()),
  );
  expect(texts).toEqual(["mine", wide]);

  const [own] = await links(/src="([^"]+)"/g);
  const picture = await get(own);
  const widthOf = async (reply) => Buffer.from(await reply.arrayBuffer()).readUInt32BE(16) / 8;
  expect([await widthOf(picture), picture.headers.get("cache-control")]).toEqual([4, expect.stringMatching(/max-age/)]);
  expect([(await get(own, "")).status, (await get("drawing.png?id=x")).status]).toEqual([404, 400]);
  await saveDrawing(store, bob.id, await cat("mine again"), true, true);
  const [newer] = await links(/src="([^"]+)"/g);
  expect([newer === own, await widthOf(await get(newer))]).toEqual([false, 10]);
});
