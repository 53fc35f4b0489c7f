import { afterAll, afterEach, beforeAll, expect, onTestFinished, test } from "vitest";
import { launchBrowser, openPage } from "../support/browser.ts";
import { eventually, fileWith, json, run } from "../support/commands.ts";
import { startNginx } from "../support/nginx.ts";
import { ENTER, openFirefox, openWebKit } from "../support/other-browsers.ts";
import { closeServers, generateKey, sshPlay, sshRun, startRelay, startServer } from "../support/server.ts";
import { CHROMEBOOK, openWorkshop, TABLET } from "../support/workshop.ts";

let browser = null;
beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser.close());
afterEach(async () => {
  for (const profile of browser.contexts()) await profile.close();
  closeServers();
});

const MARKUP = "<img src=x onerror=alert(1)>";
const MISSPELT = `def move(state):\n    print("${MARKUP}", len(state["moves"]))\n    return colum\n`;

async function cardOf(server, name) {
  return /(?<=personal code is )\S+/.exec((await sshRun(server, "code", { name })).stdout)[0];
}

async function draftsOf(server, name) {
  const { stdout } = await run(server.home, ["arcade", "admin", "export", name]);
  return JSON.parse(stdout).codeDrafts.map(({ source }) => source);
}

test("a Python bot is written, mended, measured, handed in and restored", async () => {
  const server = await startServer();
  const ada = await openWorkshop(browser, `${server.url}make?for=connect4`);
  const { page } = ada;
  await page.locator("canvas[width]").nth(8).waitFor();
  await ada.passesAxe("start-dark");
  await ada.start(/^Connect 4 bot/);
  const starter = (await ada.download()).source;
  await ada.write(MISSPELT);
  await page.keyboard.press("Control+Enter");
  await ada.shows("Nothing is called colum here.");
  expect(await page.locator(".cm-lintRange-error").allTextContents()).toContain("return colum");
  await ada.sees(/move 1 +<img src=x/);
  await ada.passesAxe("mistake-dark");
  await ada.press("Hand in");
  await ada.shows(/was not handed in, since it failed a trial move: line 3/);

  await ada.write("def move(state):\n    ");
  await page.keyboard.type('return state["co');
  await page.getByRole("option", { name: "columns" }).waitFor();
  await ada.passesAxe("completion-dark");
  await page.keyboard.press("Tab");
  await ada.has('state["columns"]');
  await ada.prepend("\n");
  await page.keyboard.press("ArrowUp");
  await page.keyboard.type("move");
  await page.getByRole("option", { name: "move", exact: true }).waitFor();
  await page.keyboard.press("Enter", { delay: 200 });
  await ada.has("move\n\ndef move");
  await ada.write(starter);
  await page.keyboard.press("Control+Shift+Enter");
  await ada.shows(/Won \d+ of 20 against random/);
  expect(await page.getByRole("button", { name: /Watch game \d+, a win/ }).count()).toBeGreaterThan(13);
  await ada.press(/Watch game 2,/);
  await ada.sees("move 3");
  await ada.passesAxe("series-dark");

  await page.getByLabel("Name", { exact: true }).fill("mini");
  await ada.press("Hand in");
  await ada.shows("Revision 1 of mini is in");
  await ada.shows(/^#\d of 6$/);
  await page.emulateMedia({ colorScheme: "light" });
  await ada.prepend("# second\n");
  await ada.passesAxe("ladder-light");
  await ada.press("Hand in");
  await ada.shows("Revision 2 of mini is in");
  await ada.press("Revisions");
  await ada.press(/^Revision 1/);
  await ada.shows("Restore revision 1");
  await ada.passesAxe("revisions-light");
  await ada.start("Restore revision 1");
  expect(await ada.download()).toEqual({ name: "mini.py", source: starter });
  await ada.saved();
  const name = await page.locator("#account").textContent();
  expect(await draftsOf(server, name)).toEqual([`# second\n${starter}`, starter]);
  await ada.press("Help");
  await ada.shows('state["board"]');
  await ada.passesAxe("help-light");
  expect(ada.problems).toEqual([]);
});

test("a changed game is played by a friend through its link, and remixed on a tablet", async () => {
  const server = await startServer();
  const ada = await openWorkshop(browser, `${server.url}make`);
  const { page } = ada;
  await ada.start(/^Solo/);
  const { source } = await ada.download();
  await page.keyboard.press("Control+Enter");
  await ada.sees(/Lives:? +3/);
  await page.keyboard.press("ArrowLeft");
  expect(ada.typed).toContain("\x1b[D");
  await page.keyboard.press("Control+e");
  await page.keyboard.press("Control+End");
  await page.keyboard.type("canvas.big");
  await page.getByRole("option", { name: /^bigText/ }).waitFor();
  await ada.write(source.replace("lives: 3", "lives: 77").replace(/id: ".*"/, 'id: "stars"'));
  await page.keyboard.press("Control+Enter");
  await ada.sees(/Lives:? +7\d/);
  await ada.press("Hand in");
  await ada.shows("Revision 1 of stars is in");
  await ada.passesAxe("game-dark");
  await ada.press("Publish");
  await ada.shows("It is in the gallery.");
  const friend = await openPage(browser, await page.locator(".url").textContent(), CHROMEBOOK);
  await friend.choose("Play");
  await friend.sees(/Lives:? +7\d/);
  await page.close();
  await friend.page.goto(`${server.url}screen`);
  await friend.page.getByText(`${server.url.slice("http://".length)}make`).waitFor();
  await friend.shoot("big-screen");
  await friend.page.close();

  const bob = await openWorkshop(browser, `${server.url}make`, TABLET);
  await bob.shows("Remix a player's game");
  await bob.passesAxe("start-tablet");
  await bob.start(/ by \w+$/);
  await bob.has('// A remix of "stars".');
  await bob.tap("Run");
  await bob.sees(/Lives:? +7\d/);
  await bob.tap("left");
  expect(bob.typed).toContain("\x1b[D");
  await bob.passesAxe("game-tablet");
  await bob.page.setViewportSize({ width: 1180, height: 750 });
  await bob.press("New or open");
  const [chooser] = await Promise.all([bob.page.waitForEvent("filechooser"), bob.press("Open a file from disk")]);
  await chooser.setFiles(fileWith("typed.ts", "export function move(state: object): number {\n  return stat.x;\n}\n"));
  await bob.has("state: object");
  await bob.tap("Run");
  await bob.shows("Line 2");
  await bob.passesAxe("bot-tablet-wide");
  expect([...ada.problems, ...bob.problems]).toEqual([]);
});

test("an author sees the approval come, and an event in the game takes the keys from the code", async () => {
  const server = await startServer();
  await server.admin("set", "publishing", "approved");
  const ada = await openWorkshop(browser, `${server.url}make`);
  await ada.start(/^Party/);
  await ada.write((await ada.download()).source.replace(/id: ".*"/, 'id: "coins"'));
  await ada.press("Hand in");
  await ada.shows("Revision 1 of coins is in");
  const create = () => server.admin("event", "create", "cup", "--game", "coins");
  expect((await create()).stderr).toContain("has not published it yet");
  await ada.press("Publish");
  await ada.shows("once a moderator has approved it");
  expect((await create()).stderr).toContain('"admin approve game coins"');
  await server.admin("approve", "game", "coins");
  await ada.shows("It is in the gallery.");

  await create();
  await sshPlay(server, undefined, { name: "bob", key: generateKey() }).then((bob) => bob.sees("Quit"));
  for (const name of ["bob", await ada.page.locator("#account").textContent()])
    await server.admin("event", "add", "cup", name);
  await ada.editor.click();
  await server.admin("event", "start", "cup");
  await ada.sees("cup ·");
  await ada.page.keyboard.press("ArrowLeft");
  expect(ada.typed).toContain("\x1b[D");
});

test("nothing typed is lost to a reload, a closed tab, a second tab, a dropped link or a restart", async () => {
  let server = await startServer();
  const relay = await startRelay(server.webPort);
  const url = `http://127.0.0.1:${relay.port}/make`;
  const one = await openWorkshop(browser, url);
  await one.start(/^Solo/);
  await one.write("// first\n");
  await one.page.reload();
  await one.has("// first");
  const name = await one.page.locator("#account").textContent();

  const two = await openWorkshop(browser, url, { beside: one });
  await two.has("// first");
  await two.prepend("// followed\n");
  await one.has("// followed");
  await two.saved();

  relay.stall();
  await one.prepend("// one\n");
  await two.prepend("// two\n");
  relay.reset();
  const both = ["// one\n// followed\n// first\n", "// two\n// followed\n// first\n"];
  await Promise.all([one.saved(), two.saved()]);
  expect((await draftsOf(server, name)).sort()).toEqual(both);
  expect([await one.code(), await two.code()]).toEqual(both);

  server.child.kill("SIGKILL");
  await one.prepend("// closed while down\n");
  await one.shows("Offline. Kept in this browser");
  await one.page.close();
  await two.prepend("// open while down\n");
  server = await server.restart();
  await two.saved();
  await eventually(() => two.page.evaluate("localStorage.length === 0"));
  expect((await draftsOf(server, name)).sort()).toEqual([
    `// closed while down\n${both[0]}`,
    `// open while down\n${both[1]}`,
  ]);
});

test("on a shared computer, drafts follow a card and stay from the next person", async () => {
  const server = await startServer();
  const relay = await startRelay(server.webPort);
  const front = `http://127.0.0.1:${relay.port}/`;
  const [adaCard, bobCard] = [await cardOf(server, "ada"), await cardOf(server, "bob")];
  const desk = await openWorkshop(browser, `${front}make`);
  await desk.start(/^Solo/);
  await desk.write("// SECRET of ada\n");
  await desk.signIn(adaCard);
  await desk.shows("Did you write these?");
  await desk.passesAxe("offer-dark");
  await desk.press("Yes, they are mine");
  await desk.press("OK");
  await desk.has("SECRET");

  const home = await openWorkshop(browser, `${server.url}make?as=${adaCard}`);
  await home.has("SECRET");
  expect(home.page.url()).not.toContain(adaCard);

  // Her last line never left the computer, and the next person signs in at the front page.
  relay.stall();
  await desk.prepend("// unsent SECRET\n");
  await desk.page.close();
  relay.reset();
  const next = await openWorkshop(browser, `${front}?as=${bobCard}`, { beside: desk });
  await next.sees("You are bob");
  await next.choose("Workshop");
  await next.shows("All that you type is saved here by itself.");
  await home.has("// unsent SECRET");
  expect(await next.page.evaluate("document.body.innerHTML + JSON.stringify(localStorage)")).not.toContain("SECRET");
  expect(await draftsOf(server, "bob")).toEqual([]);

  await next.start(/^Solo/);
  await next.write("// SECRET of bob\n");
  const other = await openWorkshop(browser, `${front}make`, { beside: desk });
  await other.shows("Are you bob?");
  expect(await other.page.content()).not.toContain("SECRET");
  await other.passesAxe("question-dark");
  await other.press("Yes, I am bob");
  await other.has("SECRET of bob");
  await other.press(/sign in or out/);
  await other.passesAxe("account-dark");
  await other.press("Sign out");
  for (const tab of [next, other]) {
    await tab.shows("This browser has been signed out.");
    expect(await tab.page.content()).not.toContain("SECRET");
  }
  await other.shoot("signed-out");
  await other.press("Open it again");
  await other.shows("All that you type is saved here by itself.");
  expect(await draftsOf(server, "bob")).toEqual(["// SECRET of bob\n"]);
});

test("a card that is opened in another tab halfway loses nothing, in a browser that has no storage", async () => {
  const server = await startServer();
  const card = await cardOf(server, "ada");
  const desk = await openWorkshop(browser, `${server.url}healthz`);
  await desk.page.addInitScript(() => {
    for (const name of ["localStorage", "sessionStorage"])
      Object.defineProperty(window, name, {
        get() {
          throw new Error("Storage is turned off.");
        },
      });
  });
  await desk.page.goto(`${server.url}make`);
  await desk.start(/^Solo/);
  await desk.write("// halfway\n");
  await openWorkshop(browser, `${server.url}?as=${card}`, { beside: desk });
  await desk.shows("This browser has become another player in another tab.");
  await desk.passesAxe("ended-dark");
  await desk.press("Open it again");
  await desk.press("Yes, they are mine");
  await desk.has("// halfway");
  expect(await draftsOf(server, "ada")).toEqual(["// halfway\n"]);
});

test("behind nginx's sub-path and a join code, it works by keys alone and asks no other host", async () => {
  const server = await startServer(["--public-url", "http://school.example/arcade/", "--join-code", "otter"]);
  const { url: base, child } = await startNginx(server);
  onTestFinished(() => void child.kill());
  const ada = await openWorkshop(browser, `${base}make`);
  const { page } = ada;
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  page.on("websocket", (socket) => requests.push(socket.url().replace("ws", "http")));
  const tabTo = async (name) => {
    for (let tabs = 0; tabs < 30; tabs++) {
      if ((await page.evaluate("document.activeElement.textContent")).startsWith(name)) return;
      await page.keyboard.press("Tab");
    }
    throw new Error(`Tab never reaches ${name}.`);
  };
  await page.getByLabel("Join code").fill("otter");
  await page.keyboard.press("Enter");
  await ada.shows("Change an example");
  await tabTo("Reversi");
  await page.keyboard.press("Enter");
  await page.locator(".cm-focused").waitFor();
  await page.keyboard.press("Control+Enter");
  await ada.sees("Player 2");
  await tabTo("New or open");
  await page.keyboard.press("Control+e");
  await page.keyboard.press("Escape");
  await tabTo("Hand in");
  await page.keyboard.press("Enter");
  await ada.shows(/^http:\/\/school.example\/arcade\/[a-z]+-rever/);
  await ada.shoot("reversi-dark");
  expect(requests.filter((url) => !url.startsWith(base))).toEqual([]);
  expect(ada.problems.filter((text) => !text.includes("403"))).toEqual([]);

  await server.admin("set", "code", "off");
  await ada.shows("The host has stopped the running and handing in of code.");
  await ada.sees("Press Run");
  const [{ id }] = await json(server.home, ["arcade", "admin", "players", "--online"]);
  await server.admin("ban", `id:${id}`);
  await ada.shows("You are banned from this arcade.");
  expect(await ada.editor.count()).toBe(0);
});

test.each([
  ["Firefox", openFirefox],
  ["WebKit", openWebKit],
])("%s edits a game, is shown its mistake, and finds the draft again", async (_name, open) => {
  const [server, { go, type, evaluate }] = await Promise.all([startServer(), open()]);
  const find = (selector) => `document.querySelector(${JSON.stringify(selector)})`;
  const textOf = async (selector) => (await evaluate(`${find(selector)}?.textContent ?? ""`)).replaceAll("\u00a0", " ");
  const shows = async (selector, text) => {
    let last = "";
    await eventually(
      async () => {
        last = await textOf(selector);
        return last.includes(text);
      },
      () => `${text} in ${selector}:\n${last}`,
    );
  };
  const click = (selector) => evaluate(`${find(selector)}.click() ?? null`);
  await go(`${server.url}make`);
  await shows("dialog", "Reversi");
  await click('.card:has([data-film$="reversi"])');
  await shows(".cm-focused", "Reversi on a small board");
  await type(`oops ${ENTER}`);
  await click("#run");
  await shows("#mistake", "Line 1Nothing is called oops here.");
  await go(`${server.url}make`);
  await shows(".cm-focused", "oops");
  await type("//");
  await shows(".cm-line", "//oops");
  await click("#run");
  await shows(".xterm-rows", "Player 1 to move");
  // Its styles have passed the content security policy.
  expect(await evaluate(`getComputedStyle(${find(".cm-scroller")}).display`)).toBe("flex");
});
