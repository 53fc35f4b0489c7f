import { expect, test } from "vitest";
import { KEYS, useArcade } from "../../../test/support/kit.ts";
import { Failure } from "../../base/failure.ts";
import { noticeDialog } from "../../ui/dialogs.ts";
import { runLobby, textPanel } from "./lobby.ts";

const { open } = useArcade();

/** A lobby that loads its labels from `source`, and runs `source.run` for any of them. */
async function lobbyOf(source) {
  const tty = (await open()).session();
  let labels = [];
  tty.link.exited = runLobby(tty.session.screens, {
    heading: { title: "Cafe", tagline: "Pick one.", color: "accent" },
    help: [],
    async load() {
      if (source.trouble) throw source.trouble;
      labels = [...source.labels];
    },
    items: () => labels.map((label) => ({ label, run: () => source.run(tty.session.screens, label) })),
    panel: async (item) => textPanel("About", `All about ${item?.label}.`),
    shown: (control) => (source.control = control),
  }).catch((error) => error);
  await tty.sees("CAFE");
  return tty;
}

test("an item runs in the lobby's place, which comes back loaded anew and at that item", async () => {
  const source = { labels: ["tea", "coffee"], run: (screens, label) => screens.show(noticeDialog("Here", label)) };
  const tty = await lobbyOf(source);
  await tty.press(KEYS.down);
  expect(tty.text).toContain("All about coffee.");
  await tty.press(KEYS.enter);
  expect([/Here.*coffee/s.test(tty.text), tty.text.includes("CAFE")]).toEqual([true, false]);
  source.labels.unshift("water");
  await tty.press(KEYS.enter);
  expect(tty.text).toMatch(/water.*tea.*▸ coffee/s);
  await tty.press(KEYS.escape);
  expect([await tty.exit(), tty.restored]).toEqual([undefined, true]);
});

test("when the selected item goes, its neighbour is selected, and the panel follows", async () => {
  const source = { labels: ["tea", "coffee", "milk"] };
  const tty = await lobbyOf(source);
  await tty.press(KEYS.up);
  source.labels.pop();
  source.control.reload();
  await tty.sees("▸ coffee");
  expect(tty.text).toContain("All about coffee.");
});

test("a failure is read and the lobby goes on, while a bug ends it", async () => {
  const bug = new Error("bug");
  const run = (_, label) => Promise.reject(label === "tea" ? new Failure("The pot is empty.") : bug);
  const tty = await lobbyOf({ labels: ["tea", "coffee"], run });
  await tty.choose("tea");
  await tty.sees("The pot is empty.");
  await tty.choose("OK");
  await tty.choose("coffee");
  expect([await tty.exit(), tty.restored]).toEqual([bug, true]);
});

test("while loading fails, the lobby says why and keeps what it had", async () => {
  const source = { labels: ["tea"] };
  const tty = await lobbyOf(source);
  source.trouble = new Failure("The database is locked.");
  source.control.reload();
  await tty.sees(/The database is locked\..*▸ tea/s);
});
