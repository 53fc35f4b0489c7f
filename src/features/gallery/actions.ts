// What the gallery's commands and its screens both do.

import { Failure, Missing } from "../../base/failure.ts";
import { quote } from "../../base/text.ts";
import type { ArcadeSession } from "../catalog/arcade-session.ts";
import { openGames } from "../catalog/closed-games.ts";
import type { HandedIn } from "../catalog/game-entry.ts";
import { Figures } from "./listing.ts";
import { setLiked } from "./store/likes.ts";

/** One that this player can open. */
export async function findHandedIn(session: ArcadeSession, id: string): Promise<HandedIn> {
  await session.principal.player();
  await session.catalog.admit(session.principal, id);
  const game = openGames(session).find((one) => one.id === id)?.handedIn;
  if (!game) throw new Missing(`There is no handed-in game ${quote(id)}.`, `"arcade games list" shows the IDs`);
  return game;
}

export async function like({ principal, services }: ArcadeSession, game: HandedIn, liked: boolean): Promise<void> {
  const player = await principal.player();
  if (player.guest) throw new Failure("A guest is a new player at each visit, so cannot like. Come with an SSH key.");
  if (liked && game.public === undefined) throw new Failure("A game can be liked once it is published.");
  await setLiked(services.store, game.id, player.id, liked);
  services.shared(Figures).forget();
}

const STATUS = {
  private: "Only you, the moderators and those whom you invite can open it, until you publish it.",
  waiting: "Others will get it once a moderator has approved it.",
  hidden: "A moderator has hidden it.",
  public: "It is in the gallery.",
};

/** Tells its author who gets the newest revision. */
export function describeStatus({ status, public: shown, newest }: HandedIn): string {
  return status === "public" && shown !== newest ? "Publishing is off, so others keep the one before." : STATUS[status];
}
