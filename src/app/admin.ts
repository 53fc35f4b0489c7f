import type { Command } from "commander";
import { formatTime } from "../base/dates.ts";
import { Failure, UsageFailure } from "../base/failure.ts";
import { printable, quote, sentence } from "../base/text.ts";
import { confirmErasing, ERASING } from "../features/accounts/my-data.ts";
import { findPlayer, listPlayers } from "../features/accounts/store/player-directory.ts";
import { renamePlayer, setModerator } from "../features/accounts/store/players.ts";
import { guardAdmin } from "../features/admin/authorization.ts";
import { hostConsole } from "../features/admin/console-menu.ts";
import { foldAdminHelp } from "../features/admin/help.ts";
import { defineAssignmentAdmin } from "../features/assignments/admin-commands.ts";
import type { ArcadeSession } from "../features/catalog/arcade-session.ts";
import { baseProgram } from "../features/commands/command-line.ts";
import { defineTableCommand } from "../features/commands/table-command.ts";
import { defineEventAdmin } from "../features/events/admin-commands.ts";
import { pauseClosedEvents } from "../features/events/closed-games.ts";
import { defineSettingsCommands } from "../features/hosting/settings-commands.ts";
import { send } from "../features/inbox/store/inbox.ts";
import { defineMatchList } from "../features/matches/admin-command.ts";
import { defineModerationCommands } from "../features/moderation/commands.ts";
import { erase, exportPlayer, hidePlayer, showPlayer } from "../features/moderation/player-actions.ts";
import { ban, unban } from "../features/moderation/store/bans.ts";
import { defineRosterCommands } from "../features/roster/commands.ts";
import { removeScore } from "../features/scores/store/scores.ts";

const MAX_MESSAGE = 200;
const PLAYER = ["<player>", "a name, or an ID such as id:7"] as const;

function messageOf(words: readonly string[]): string {
  const text = printable(words.join(" ").trim());
  if (text.length > MAX_MESSAGE) throw new UsageFailure(`A message can be at most ${MAX_MESSAGE} characters long.`);
  return text;
}

/**
 * Adds `admin` with the commands that moderators have too. They write to the database, and a running server picks that
 * up.
 */
export function defineAdminCommands(program: Command, session: ArcadeSession): Command {
  const { store } = session.services;
  const admin = program.command("admin").description("the host's tools");
  guardAdmin(admin, session);
  foldAdminHelp(admin);
  admin
    .command("console")
    .description("open the host's screen, which can do all of this")
    .action(() => hostConsole(session, adminProgram));
  defineEventAdmin(admin, session);
  defineAssignmentAdmin(admin, session);
  defineMatchList(admin, session);
  defineRosterCommands(admin, session);
  defineSettingsCommands(admin, session);
  defineModerationCommands(admin, session);
  const players = admin
    .command("players")
    .description("list the players")
    .option("--online", "only those who are here now");
  defineTableCommand(players, session.console, {
    items: ({ online }: { online?: boolean }) => listPlayers(store, online),
    columns: {
      ID: ({ id }) => `id:${id}`,
      NAME: ({ name }) => name,
      STATUS: ({ banned, hidden, online }) =>
        banned ? (hidden ? "banned, hidden" : "banned") : online ? "online" : "",
      ADDRESS: ({ address }) => address ?? "",
      "SEEN (UTC)": ({ lastSeen }) => formatTime(lastSeen),
    },
    empty: "No players.",
  });
  admin
    .command("kick")
    .description("end a player's sessions; they can come back")
    .argument(...PLAYER)
    .argument("[reason...]", "shown to them")
    .action(async (name: string, reason: string[]) => {
      const player = await findPlayer(store, name);
      const text = sentence(`The host has sent you out${reason.length > 0 ? `: ${messageOf(reason)}` : ""}`);
      await send(store, { to: player.id, kind: "kick", text });
      session.console.print(sentence(`Kicked ${player.shownName}`));
    });
  admin
    .command("ban")
    .description("end a player's sessions and keep them out; for a guest, all guests at that address")
    .argument(...PLAYER)
    .argument("[reason...]", "shown to them")
    .option("--address", "also keep out guests and new players from their address")
    .option("--hide", "for a vandal: also hide their name and works everywhere, and roll back the canvas")
    .action(
      async (name: string, reason: string[], { address = false, hide }: { address?: boolean; hide?: boolean }) => {
        const player = await findPlayer(store, name);
        await ban(store, player, messageOf(reason), address);
        if (hide) await hidePlayer(session, player.id);
        const others = address
          ? ", and guests and new players from that address"
          : player.guest
            ? ", and all guests from that address"
            : "";
        session.console.print(
          `${sentence(`Banned ${player.realName}${others}`)}${hide ? ' Their name and works are hidden; "unban" brings them back.' : ""}`,
        );
        await pauseClosedEvents(session);
      },
    );
  admin
    .command("unban")
    .description("lift a ban, and show again what it hid")
    .argument(...PLAYER)
    .action(async (name: string) => {
      const player = await findPlayer(store, name);
      const shown = await showPlayer(session, player.id);
      if (!(await unban(store, player.id)) && !shown) throw new Failure(`${quote(player.shownName)} is not banned.`);
      session.console.print(sentence(`Unbanned ${player.realName}`));
    });
  admin
    .command("rename")
    .description("give a player another name, which they cannot change")
    .argument(...PLAYER)
    .argument("<name>", "the new name")
    .option("--unlock", "let them change it")
    .action(async (name: string, wanted: string, { unlock }: { unlock?: boolean }) => {
      const player = await renamePlayer(
        store,
        await findPlayer(store, name),
        wanted,
        unlock ? "host, unlocked" : "host",
      );
      await send(store, {
        to: player.id,
        kind: "notice",
        text: sentence(`The host has renamed you to ${player.shownName}`),
      });
      session.console.print(sentence(`Renamed to ${player.realName}`));
    });
  admin
    .command("erase")
    .description(`erase a player's ${ERASING}`)
    .argument(...PLAYER)
    .option("--yes", "do not ask")
    .action(async (name: string, { yes }: { yes?: boolean }) => {
      const player = await findPlayer(store, name);
      await confirmErasing(session, `${player.realName}'s`, yes);
      await send(store, { to: player.id, kind: "kick", text: "The host is erasing your data." });
      await erase(session, player.id);
      session.console.print(`Erased id:${player.id}.`);
    });
  admin
    .command("export")
    .description("print all that is kept about a player, as JSON")
    .argument(...PLAYER)
    .action(async (name: string) =>
      session.console.printJson(await exportPlayer(session, (await findPlayer(store, name)).id)),
    );
  admin
    .command("remove-score")
    .description("remove one score, and its replay unless others share that")
    .argument("<score>", 'its ID in "arcade scores", such as id:7, or the number of its replay')
    .action(async (score: string) => {
      await removeScore(store, score);
      session.console.print(`Removed score ${score}.`);
    });
  for (const game of session.games) game.administer?.(admin, session);
  admin
    .command("announce")
    .description("show a message to everyone who is online")
    .argument("<message...>", `up to ${MAX_MESSAGE} characters`)
    .action(async (words: string[]) => {
      if (messageOf(words) === "") throw new UsageFailure("Give a message.");
      await send(store, { to: "everybody", kind: "notice", text: `Host: ${messageOf(words)}` });
      session.console.print("Announced.");
    });
  return admin;
}

/** A program with nothing but `admin`, for the console. */
export function adminProgram(session: ArcadeSession): Command {
  const program = baseProgram("arcade", session);
  const admin = defineAdminCommands(program, session);
  if (!session.principal.limited) defineOwnerCommands(admin, session);
  return program;
}

/** The tools that only the machine's own command line has. */
export function defineOwnerCommands(admin: Command, { console, services }: ArcadeSession): void {
  for (const [name, moderator, description] of [
    ["grant", true, "make a player a moderator, who can run most of these commands over SSH"],
    ["revoke", false, "make a moderator a player again"],
  ] as const) {
    admin
      .command(name)
      .description(description)
      .argument(...PLAYER)
      .action(async (given: string) => {
        const player = await findPlayer(services.store, given);
        await setModerator(services.store, player, moderator);
        console.print(`${player.shownName} is ${moderator ? "" : "not "}a moderator.`);
      });
  }
}
