import { formatAge } from "../../base/numbers.ts";
import { textPanel } from "../../play/lobby.ts";
import { describePlayers, type PlayerCard } from "../../services/moderation/overview.ts";
import { findPlayer } from "../../services/player-directory.ts";
import { textDialog } from "../../ui/dialogs.ts";
import { ERASING } from "../own-data.ts";
import type { Actions, Desk, Row } from "./desk.ts";

function factsOf({ id, guest, moderator, banned, hidden, address, since }: PlayerCard): string {
  const standing = [guest && "a guest", moderator && "a moderator", banned && "banned", hidden && "hidden"];
  return `${[`id:${id}`, ...standing, address && `from ${address}`].filter(Boolean).join(", ")}. First here ${formatAge(Date.now() - since)}.`;
}

/** A class often shares one address, so that banning one guest can keep out the whole room. */
function othersBanned({ guest }: PlayerCard): string {
  return guest ? " That also keeps out all guests from the same address, which may be the whole room." : "";
}

export async function dealWithVandal(desk: Desk, playerId: number): Promise<void> {
  const [card] = await describePlayers(desk.session.services.store, playerId);
  if (!card) return;
  const warning =
    `${card.name} is banned, their name and works are hidden everywhere, and their cells on the canvas are rolled back.` +
    `${othersBanned(card)} Unban undoes it, but does not enter them in events again.`;
  await desk.confirm("Ban and hide", warning, "ban", "--hide", `id:${playerId}`);
}

export async function actOnPlayer(desk: Desk, playerId: number): Promise<void> {
  const { services, principal } = desk.session;
  const [card] = await describePlayers(services.store, playerId);
  if (!card) return;
  const id = `id:${card.id}`;
  const reason = "A reason, which they see. It can be empty.";
  const self = principal.limited && card.id === principal.id;
  const actions: Actions = {
    Unban: (card.banned || card.hidden) && (() => desk.run("unban", id)),
    Rename: () => desk.ask("Rename", "A name, which they cannot change:", (name) => ["rename", "--", id, name]),
    Kick:
      card.place !== undefined &&
      (() => desk.ask(`Kick ${card.name}`, reason, (text) => ["kick", "--", id, ...(text ? [text] : [])])),
    Ban:
      !card.banned &&
      !self &&
      (() => desk.ask(`Ban ${card.name}`, reason + othersBanned(card), (text) => ["ban", "--", id, text])),
    "Ban and hide": !card.hidden && !self && (() => dealWithVandal(desk, card.id)),
    "Make a moderator": !principal.limited && !card.guest && !card.moderator && (() => desk.run("grant", id)),
    "Revoke the role": !principal.limited && card.moderator && (() => desk.run("revoke", id)),
    Erase: () => desk.confirm("Erase", `That erases ${card.name}'s ${ERASING}.`, "erase", "--yes", id),
  };
  await desk.choose(card.name, actions, factsOf(card));
}

export function browsePlayers(desk: Desk, which: "here" | "new" | "banned"): Promise<void> {
  const { services, games } = desk.session;
  const placeOf = ({ place }: PlayerCard): string =>
    place === undefined ? "" : (games.find(({ id }) => id === place)?.title ?? (place || "menu"));
  const rowOf = (card: PlayerCard): Row => ({
    key: String(card.id),
    label: card.name,
    detail: card.banned ? "banned" : placeOf(card),
    color: card.banned ? "red" : undefined,
    run: () => actOnPlayer(desk, card.id),
    panel: () => textPanel(card.name, factsOf(card)),
  });
  const [title, tagline] = {
    here: ["Here now", "Who is here, and where."],
    new: ["New names", "The latest first."],
    banned: ["Banned", "Choose one to undo it."],
  }[which] as [string, string];
  return desk.list(title, tagline, async () => (await describePlayers(services.store, which)).map(rowOf), "Nobody");
}

export async function searchPlayer(desk: Desk): Promise<void> {
  const { screens, services } = desk.session;
  const player = await screens.show(
    textDialog({
      title: "Find a player",
      prompt: "A name, or an ID such as id:7:",
      accept: (text) => findPlayer(services.store, text),
    }),
  );
  if (player) await actOnPlayer(desk, player.id);
}
