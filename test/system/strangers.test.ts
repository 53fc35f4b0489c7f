// What somebody who has only the address learns of a class: a real server, through each of its doors.
import { afterAll, beforeAll, expect, test } from "vitest";
import { GAMES } from "../../src/app/games.ts";
import { createPages } from "../../src/app/server/pages.ts";
import { Store } from "../../src/db/store.ts";
import { Services } from "../../src/session/services.ts";
import { createApp } from "../../src/transports/web/app.ts";
import { eventually, scratch } from "../support/commands.ts";
import { adminHere, jsonHere } from "../support/in-process.ts";
import { closeServers, fetchCookie, generateKey, sshPlay, sshRun, startServer, webPlay } from "../support/server.ts";

const NAMES = /Zelda|Quirk|Yorick|Vane/i;
const AS_BROWSER = { accept: "text/html" };

let server = {};
let zelda = {};
/** The cookie of somebody who played before the arcade was closed. */
let outsider = "";
/** What a stranger who came while the arcade was open has been sent on the big screen's stream. */
let overheard = Promise.resolve("");

/** The paths of the plain pages, and those that the web server has besides, as the routers list them. */
function registeredPaths() {
  const services = new Services(new Store(scratch()), () => []);
  const pages = createPages({ games: GAMES, services }, {});
  const app = createApp({ isGame: async (path) => GAMES.some(({ id }) => id === path), pages });
  const pathsOf = ({ routes }) => [...new Set(routes.map(({ path }) => path.replace(/:\w+(\{.*\})?|\*/g, "cup")))];
  const waysIn = ["/", "/healthz", ...GAMES.map(({ id }) => `/${id}`)];
  const closed = pathsOf(pages).filter((path) => !waysIn.includes(path));
  return { all: pathsOf(app), closed };
}

const get = (path, headers) => fetch(server.url + path.replace(/^\//, ""), { headers });

/** Reads a stream until it has this text or is cut, and returns what came. */
async function readUntil(response, wanted) {
  let text = "";
  try {
    for await (const chunk of response.body.pipeThrough(new TextDecoderStream())) {
      text += chunk;
      if (wanted.test(text)) break;
    }
  } catch (error) {
    return `${text}(cut: ${error.message})`;
  }
  return text;
}

beforeAll(async () => {
  server = await startServer();
  outsider = await fetchCookie(server);
  await (await webPlay(server, { cookie: outsider })).sees("Snake");
  overheard = readUntil(await get("screen.events"), NAMES);
  await adminHere(server, "set", "joining", "roster");
  const input = "Name\nZelda Quirk\nYorick Vane\n";
  [zelda] = await jsonHere(server.home, ["arcade", "admin", "roster", "import", "-"], { input });
  await adminHere(server, "event", "create", "cup", "--game", "connect4");
  for (const command of ["event join cup", "place put 0 0 x"])
    expect((await sshRun(server, command, { name: zelda.code })).status).toBe(0);
  await (await sshPlay(server, "snake --board B1x2|S1E1", { name: zelda.code })).sees("YOU WIN");
});
afterAll(closeServers);

test("every route is refused to a stranger, but for the way in, which names nobody", async () => {
  const { all, closed } = registeredPaths();
  expect(closed).toEqual(expect.arrayContaining(["/scores", "/events/cup", "/screen.events", "/place.json"]));
  for (const headers of [{}, AS_BROWSER, { cookie: outsider }, { cookie: await fetchCookie(server) }]) {
    for (const path of all) {
      const response = await get(`${path}?replay=1&key=00000000000000000000`, headers);
      if (closed.includes(path)) expect([path, response.status]).toEqual([path, 403]);
      if (!/\.(js|css)$/.test(path)) expect(await response.text(), path).not.toMatch(NAMES);
      else await response.body.cancel();
    }
  }
  expect((await get("healthz")).status).toBe(200);
});

test("a stream that was opened while anybody could look is cut before it names anybody", async () => {
  expect(await overheard).toContain("(cut");
  expect(await overheard).not.toMatch(NAMES);
});

test("no command and no terminal gets a stranger further than the question for a code", async () => {
  const key = generateKey();
  for (const command of ["scores", "profile", "event standings cup", "replay export 1", "admin players"]) {
    const answers = [await sshRun(server, command, { name: "ZeldaQuirk", key }), await sshRun(server, command)];
    for (const answer of answers)
      expect(answer).toEqual({ status: 1, stdout: "", stderr: expect.stringContaining("only for those on its class") });
  }
  const terminals = [
    await sshPlay(server, "scores", { name: "Zelda Quirk" }),
    await webPlay(server, { game: "snake", replay: 1, cookie: outsider }),
    await webPlay(server, { game: "event", room: "cup" }),
  ];
  for (const tty of terminals) {
    await tty.sees("Your personal code");
    expect(tty.text + JSON.stringify(tty.link.messages)).not.toMatch(NAMES);
  }
});

test("a pupil who has given their code opens the pages, which are kept from search engines", async () => {
  expect(await (await get("scores", AS_BROWSER)).text()).toContain('name="as"');
  let cookie = "";
  for (const path of registeredPaths().closed) {
    // A new browser for each page, since the exports would use up one browser's rate limit.
    cookie = await fetchCookie(server);
    const tab = await webPlay(server, { cookie, as: zelda.code });
    await tab.sees("Snake");
    tab.link.close();
    const { status, headers, body } = await get(path, { cookie });
    await body.cancel();
    // Some paths need a query, and the catch-all has no page.
    expect([200, 400, 404], path).toContain(status);
    expect(headers.get("x-robots-tag"), path).toBe("noindex");
  }
  await eventually(async () => (await (await get("scores", { cookie })).text()).includes("Zelda Quirk"));
  await adminHere(server, "ban", "Zelda Quirk");
  expect((await get("scores", { cookie })).status).toBe(403);
  await adminHere(server, "unban", "Zelda Quirk");
  await adminHere(server, "event", "add", "cup", "Zelda Quirk");
});

test("the address that serve prints opens only the projector's pages, also after a restart behind a sub-path", async () => {
  const { search } = new URL(/Big screen +(\S+)/.exec(server.stdout)[1]);
  expect((await get(`screen${search}`)).status).toBe(200);
  expect((await get(`projector${search}`)).status).toBe(200);
  expect((await get(`scores${search}`)).status).toBe(403);
  server.child.kill();
  await server.exited;
  server = await startServer(["--public-url", "https://school.test/arcade/"], { home: server.home });
  expect(server.stdout).toContain(`https://school.test/arcade/screen${search}\n`);
  for (const base of ["arcade/", ""]) {
    expect((await get(`${base}screen${search}`)).status).toBe(200);
    expect((await get(`${base}screen`)).status).toBe(403);
    expect(await readUntil(await get(`${base}screen.events${search}`), NAMES)).toContain("Zelda");
  }
});
