import { renderUnicodeCompact } from "uqr";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { eventually } from "./support/commands.ts";
import { inOrder, takeTurns } from "./support/connect4.ts";
import { useArcade } from "./support/kit.ts";
import { pagesOf } from "./support/pages.ts";
import { closeServers, sshPlay, startServer, webPlay } from "./support/server.ts";

let server = {};
beforeAll(async () => {
  server = await startServer();
});
afterAll(closeServers);

test("addresses as people type them get the page or a plain refusal", async () => {
  const statusOf = async (path) => (await fetch(server.url + path)).status;
  expect(await (await fetch(`${server.url}snake/`)).text()).toContain('data-game="snake"');
  expect((await fetch(`${server.url}scores/?game=Snake`)).url).toBe(`${server.url}scores?game=Snake`);
  expect(await statusOf("drawing.png?name=%00")).toBe(404);
  expect(await statusOf("scores?search=%00")).toBe(200);
  expect(await statusOf("scores?page=0")).toBe(400);
  expect((await fetch(`${server.url}place.txt`)).headers.get("content-type")).toBe("text/plain; charset=utf-8");
});

const AS_BROWSER = { headers: { accept: "text/html,application/xhtml+xml,*/*;q=0.8" } };

test("the scores page leads to a replay, which plays at its own address", async () => {
  await (await sshPlay(server, "snake --board B1x2|S1E1")).sees("YOU WIN");
  const [, game, replay] = await eventually(async () =>
    /href="(snake)\?replay=(\d+)"/.exec(await (await fetch(`${server.url}scores`)).text()),
  );
  const tty = await webPlay(server, { game, replay });
  await tty.sees("END");
  expect(tty.link.messages.findLast(({ type }) => type === "address").address).toBe(`snake?replay=${replay}`);
  await (await webPlay(server, { game, replay: "99" })).sees("There is no replay 99");
});

test("every plain page has the same navigation, and so has a browser's error at any depth", async () => {
  for (const path of ["scores", "ratings", "gallery", "scores?page=0", "no/such/page"]) {
    const response = await fetch(server.url + path, AS_BROWSER);
    const [header] = /<header>.*<\/header>/.exec(await response.text());
    const links = [...header.matchAll(/href="(.*?)"/g)].map(([, href]) => new URL(href, response.url).pathname);
    expect(links).toEqual(expect.arrayContaining(["/", "/scores", "/ratings", "/gallery"]));
  }
});

describe("with the test's clock", () => {
  const { open } = useArcade();

  test("a game's scores are found by its name in any case", async () => {
    const arcade = await open();
    const tty = arcade.ssh("snake --board B1x2|S1E1", { name: "ada" });
    await tty.sees("YOU WIN");
    const read = async (path) => (await pagesOf(arcade).get(`/${path}`)).text;
    await tty.until(async () => (await read("scores?game=Snake")).includes("ada"));
    expect(JSON.parse(await read("scores.json?game=SNAKE"))).toMatchObject([{ game: "snake" }]);
  });

  test("a terminal of the usual size shows an invitation's QR code and its whole link, and a small one the link", async () => {
    const arcade = await open();
    const tty = arcade.ssh("connect4 private");
    await tty.sees("Code: ");
    const [link] = await tty.sees(/http:\S+room=\w{5}/);
    for (const line of renderUnicodeCompact(link, { border: 2 }).split("\n").slice(0, -1)) await tty.sees(line);
    const small = arcade.ssh("connect4 private", { width: 60 });
    await small.sees(/http:\S+room=\w{5}/);
    expect(small.text).not.toContain("▀");
  });

  test("the ratings page has both players of a rated match", async () => {
    const arcade = await open();
    const ada = arcade.ssh("connect4 private", { name: "ada" });
    const [, code] = await ada.sees(/Code: (\w{5})/);
    const bob = arcade.ssh(`connect4 join ${code}`, { name: "bob" });
    await takeTurns(await inOrder(ada, bob), "1212121");
    const page = await ada.until(async () => /<tbody>.*/.exec((await pagesOf(arcade).get("/ratings")).text)?.[0]);
    expect(page).toMatch(/<bdi>(ada|bob)<\/bdi><\/a><\/td><td>1216<.*<bdi>(ada|bob)<\/bdi><\/a><\/td><td>1184</);
  });
});
