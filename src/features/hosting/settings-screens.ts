import { Failure } from "../../base/failure.ts";
import { countOf } from "../../base/numbers.ts";
import { type AdminConsole, entry } from "../admin/admin-console.ts";
import { listedGames } from "../catalog/game-entry.ts";
import { GALLERY_TITLE } from "../gallery/route.ts";
import { listMembers } from "../roster/store/roster.ts";
import { ABOUT_SETTINGS, NOBODY_LISTED } from "./settings-commands.ts";
import { CHOICES, PLAYERS_GAMES, readSettings, SETTING_KEYS, type SettingKey } from "./store/settings.ts";

const FOR_CLASS =
  "Sets the title, lets in only the class list, locks names, and holds what is published until you approve it.";

/** Warns of what `joining roster` does to the players who are online. */
async function rosterWarning({ session }: AdminConsole): Promise<string> {
  const { length } = await listMembers(session.services.store);
  return length === 0
    ? NOBODY_LISTED
    : `The list has ${countOf(length, "student")}; other players are sent out at once.`;
}

function chooseGames(adminConsole: AdminConsole): Promise<void> {
  const { services } = adminConsole.session;
  const games = [...listedGames(adminConsole.session.games), { id: PLAYERS_GAMES, title: GALLERY_TITLE }];
  return adminConsole.list("Games", "Choose one to close or open it.", async () => {
    await services.settings.refresh();
    const open = games.filter(({ id }) => services.settings.isOpen(id));
    return games.map((game) => {
      const isOpen = open.includes(game);
      const next = games.filter((one) => open.includes(one) !== (one === game));
      const toggle = (): Promise<unknown> => {
        if (next.length === 0) throw new Failure("One game must stay open.");
        return adminConsole.run("set", "games", next.length === games.length ? "all" : next.map(({ id }) => id).join());
      };
      const about = isOpen
        ? "Closing it stops those who are playing it, except in an event."
        : "Players cannot see or open it.";
      return entry(game.title, about, toggle, {
        detail: isOpen ? "open" : "closed",
        color: isOpen ? undefined : "muted",
      });
    });
  });
}

async function edit(adminConsole: AdminConsole, key: SettingKey, value: string): Promise<unknown> {
  if (key === "games") return chooseGames(adminConsole);
  const choices: readonly string[] | undefined = CHOICES[key as keyof typeof CHOICES];
  if (!choices) return adminConsole.ask(key, ABOUT_SETTINGS[key], (text) => ["set", "--", key, text], value);
  // The present value is selected, so that a second Enter changes nothing.
  const ordered = [value, ...choices.filter((choice) => choice !== value)];
  return adminConsole.choose(
    key,
    Object.fromEntries(ordered.map((choice) => [choice, () => adminConsole.run("set", key, choice)])),
    ABOUT_SETTINGS[key],
    ...(key === "joining" && value !== "roster" ? [`With roster: ${await rosterWarning(adminConsole)}`] : []),
  );
}

export function editHostSettings(adminConsole: AdminConsole): Promise<void> {
  const setUp = async (): Promise<unknown> =>
    adminConsole.ask("Set up for a class", `${await rosterWarning(adminConsole)} The title:`, (title) => [
      "set-up-class",
      "--",
      title,
    ]);
  return adminConsole.list("Settings", "They hold at once.", async () => {
    const settings = await adminConsole.session.services.store.read(readSettings);
    return [
      entry("Set up for a class", FOR_CLASS, setUp, { color: "green" }),
      ...SETTING_KEYS.map((key) =>
        entry(
          key,
          key === "games" ? "Which games are open." : ABOUT_SETTINGS[key],
          () => edit(adminConsole, key, settings[key]),
          {
            detail: settings[key],
          },
        ),
      ),
    ];
  });
}
