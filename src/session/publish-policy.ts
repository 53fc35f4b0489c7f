import { Failure } from "../base/failure.ts";
import type { Player } from "../features/accounts/store/players.ts";
import { MEGABYTE } from "../formats/text-file.ts";
import type { Principal } from "./principal.ts";

export const MAX_REMOTE_UPLOAD = 4 * MEGABYTE;

/** The principal's upload limit for a kind of file whose own limit is `bytes`. */
export function uploadLimit(principal: Principal, bytes: number): number {
  return principal.limited ? Math.min(bytes, MAX_REMOTE_UPLOAD) : bytes;
}

/** Returns the player if they may store this many bytes. The quota is per address, since anybody can make new SSH keys. */
export async function publisher(principal: Principal, bytes: number): Promise<Player> {
  const player = await principal.player();
  if (player.guest)
    throw new Failure(
      "Guests cannot publish or keep anything; connect with an SSH key (ssh-keygen makes one) or a browser.",
    );
  if (principal.limits && !principal.limits.uploadBytes.take(bytes)) {
    throw new Failure("Your address has used up its allowance for uploads; try again tomorrow.");
  }
  return player;
}
