import type { Store } from "../../db/store.ts";
import type { Visit } from "../../transports/gateway.ts";
import { isFiltered } from "../moderation/store/policy.ts";
import { identityKinds, type Player, playerNamed } from "./store/players.ts";

/** Explains to a visitor why they are not signed in as the player that they may have expected. */
export interface Advice {
  /** Who they are, and why. */
  readonly cause: string;
  readonly remedies: readonly string[];
}

const RENAME = `Settings or "name NAME" changes your name.`;

/** What to tell a new player whose key failed, or whose login name is another player's. */
export async function adviceFor(store: Store, { name, failedKey }: Visit, player: Player): Promise<Advice | undefined> {
  if (failedKey !== undefined) {
    return {
      cause: `You are a guest, because your ${failedKey} key could not be used.`,
      remedies: [
        "Unlock or touch the key when asked, or make another with ssh-keygen -t ed25519 and give it with ssh -i.",
      ],
    };
  }
  if (name === undefined || name === player.name) return undefined;
  if (await store.read((database) => isFiltered(database, name.slice(0, 200))))
    return { cause: `You are ${player.shownName}, because your login name is not allowed here.`, remedies: [RENAME] };
  const holder = await store.read((database) => playerNamed(database, name));
  if (!holder || holder.id === player.id) return undefined;
  const cause = `You are ${player.shownName}, because the name ${holder.name} is taken.`;
  const kinds = await store.read((database) => identityKinds(database, holder.id));
  if (kinds.includes("local")) {
    return { cause, remedies: [`That player is at the host's own terminal, and cannot be linked. ${RENAME}`] };
  }
  if (kinds.includes("code")) {
    return {
      cause,
      remedies: ["If that is you, enter your personal code under Settings, or give it as the user name.", RENAME],
    };
  }
  const link = `get a code as ${holder.name} under Settings, Link a device, and enter it`;
  if (player.guest) {
    return {
      cause,
      remedies: [`If that is you, connect with your key (ssh -i FILE). Or make a key with ssh-keygen, ${link} here.`],
    };
  }
  return {
    cause,
    remedies: [`If that is you, with another key or a browser, ${link} here, or run "link CODE".`, RENAME],
  };
}
