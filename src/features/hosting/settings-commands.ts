import type { Command } from "commander";
import { sentence } from "../../base/text.ts";
import { formatTable } from "../../formats/table.ts";
import type { ArcadeSession } from "../catalog/arcade-session.ts";
import { listedGames } from "../catalog/game-entry.ts";
import { pauseClosedEvents } from "../events/closed-games.ts";
import { listMembers } from "../roster/store/roster.ts";
import {
  changeSettings,
  checkSetting,
  type HostSettings,
  PLAYERS_GAMES,
  readSettings,
  SETTING_KEYS,
  type SettingKey,
} from "./store/settings.ts";

export const ABOUT_SETTINGS: Readonly<Record<SettingKey, string>> = {
  title: "The arcade's name, on the menu, the pages and the big screen.",
  welcome: "A greeting, with room for house rules and a contact.",
  games: "all, or the IDs of the games that are open, with commas.",
  joining: "anyone, or roster: only those on the class list, and moderators.",
  names: "free; filtered: no rude names of players or works; or locked: filtered, and players cannot change theirs.",
  publishing: "open; approved: nothing is public until a moderator says so; or off.",
  code: "on, or off: nobody can hand in code. What has been handed in plays on.",
  words: "Your own words for the filter, with commas.",
};

export const NOBODY_LISTED =
  "The class list is empty, so every player but the moderators is kept out until you import one.";

export function defineSettingsCommands(admin: Command, session: ArcadeSession): void {
  const { console, games, services } = session;
  const { store } = services;
  const ids = [...listedGames(games).map(({ id }) => id), PLAYERS_GAMES];
  const change = async (values: Partial<HostSettings>): Promise<void> => {
    await changeSettings(store, values);
    await services.settings.refresh();
    console.print(
      Object.entries(values)
        .map(([key, value]) => sentence(`Set ${key} to ${value || "nothing"}`))
        .join("\n"),
    );
    if (values.games) await pauseClosedEvents(session);
    if (values.joining === "roster" && (await listMembers(store)).length === 0) console.print(NOBODY_LISTED);
  };
  admin
    .command("set")
    .description("change a setting; it holds at once")
    .argument("<key>", "the setting")
    .argument("<value...>", 'its value; "" for the default')
    .addHelpText(
      "after",
      `\nSettings:\n${SETTING_KEYS.map((key) => `  ${key.padEnd(12)}${ABOUT_SETTINGS[key]}`).join("\n")}`,
    )
    .action(async (key: string, words: string[]) => {
      if (key === "games") await session.catalog.start();
      await change(checkSetting(key, words.join(" "), ids, services.settings.handedIn));
    });
  admin
    .command("settings")
    .description("list the settings")
    .option("--json", "print JSON")
    .action(async ({ json }: { json?: boolean }) => {
      const settings = await store.read(readSettings);
      if (json) console.printJson(settings);
      else console.print(formatTable(["KEY", "VALUE"], Object.entries(settings)));
    });
  admin
    .command("set-up-class")
    .description("set the title, let in only the roster, lock names, and approve what is published")
    .argument("<title...>", "such as the class's name")
    .action((words: string[]) =>
      change({
        ...checkSetting("title", words.join(" "), ids),
        joining: "roster",
        names: "locked",
        publishing: "approved",
      }),
    );
}
