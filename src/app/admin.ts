import type { Command } from "commander";
import { Failure, UsageFailure } from "../base/failure.ts";
import { printable, quote } from "../base/text.ts";
import { defineTableCommand } from "../play/table-command.ts";
import { ban, unban } from "../services/bans.ts";
import { send } from "../services/inbox.ts";
import { renamePlayer, setModerator } from "../services/players.ts";
import { findPlayer, listPlayers } from "../services/roster.ts";
import { removeScore } from "../services/scores.ts";
import { defineMatchList } from "./admin-matches.ts";
import type { ArcadeSession } from "./arcade.ts";
import { defineEventAdmin } from "./events/admin-commands.ts";
import { defineRosterCommands } from "./roster-commands.ts";

const MAX_MESSAGE = 200;
const PLAYER = ["<player>", "a name, or an ID such as id:7"] as const;

function messageOf(words: readonly string[]): string {
  const text = printable(words.join(" ").trim());
  if (text.length > MAX_MESSAGE) throw new UsageFailure(`A message can be at most ${MAX_MESSAGE} characters long.`);
  return text;
}

/** Adds `admin`, with the tools that moderators have too. They work on the database, and a running server follows within a moment. */
export function defineAdminCommands(program: Command, session: ArcadeSession): Command {
  const { store } = session.services;
  const admin = program.command("admin").description("the host's tools");
  defineEventAdmin(admin, session);
  defineMatchList(admin, session);
  defineRosterCommands(admin, session);
  const players = admin
    .command("players")
    .description("list the players")
    .option("--online", "only those who are here now");
  defineTableCommand(players, session.console, {
    items: ({ online }: { online?: boolean }) => listPlayers(store, online),
    columns: {
      ID: ({ id }) => `id:${id}`,
      NAME: ({ name }) => name,
      STATUS: ({ banned, online }) => (banned ? "banned" : online ? "online" : ""),
      ADDRESS: ({ address }) => address ?? "",
      "SEEN (UTC)": ({ lastSeen }) => lastSeen.slice(0, 16).replace("T", " "),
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
      const text = `The host has sent you out${reason.length > 0 ? `: ${messageOf(reason).replace(/\.$/, "")}` : ""}.`;
      await send(store, { to: player.id, kind: "kick", text });
      session.console.print(`Kicked ${player.shownName}.`);
    });
  admin
    .command("ban")
    .description("end a player's sessions and keep them out; for a guest, all guests at that address")
    .argument(...PLAYER)
    .argument("[reason...]", "shown to them")
    .option("--address", "also keep out guests and new players from their address")
    .action(async (name: string, reason: string[], { address = false }: { address?: boolean }) => {
      const player = await findPlayer(store, name);
      await ban(store, player, messageOf(reason), address);
      const others = address
        ? ", and guests and new players from that address"
        : player.guest
          ? ", and all guests from that address"
          : "";
      session.console.print(`Banned ${player.shownName}${others}.`);
    });
  admin
    .command("unban")
    .description("lift a ban")
    .argument(...PLAYER)
    .action(async (name: string) => {
      const player = await findPlayer(store, name);
      if (!(await unban(store, player.id))) throw new Failure(`${quote(player.shownName)} is not banned.`);
      session.console.print(`Unbanned ${player.shownName}.`);
    });
  admin
    .command("rename")
    .description("give a player another name")
    .argument(...PLAYER)
    .argument("<name>", "the new name")
    .action(async (name: string, wish: string) => {
      const player = await renamePlayer(store, await findPlayer(store, name), wish);
      await send(store, { to: player.id, kind: "notice", text: `The host has renamed you to ${player.shownName}.` });
      session.console.print(`Renamed to ${player.shownName}.`);
    });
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
      await send(store, { to: "everybody", kind: "notice", text: `Host: ${messageOf(words)}` });
      session.console.print("Announced.");
    });
  return admin;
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
