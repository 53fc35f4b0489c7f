import { Failure } from "../../../base/failure.ts";
import { printable, quote, textWidth } from "../../../base/text.ts";

export const MAX_PLAYER_NAME = 20;
export const MAX_MAP_NAME = 60;

/** A name as it is stored: trimmed, composed, printable and no wider than the limit. */
export function checkName(text: string, kind: string, maxColumns: number): string {
  const tooLong = new Failure(`A ${kind} name can be at most ${maxColumns} columns wide.`);
  if (text.length > 8 * maxColumns) throw tooLong;
  const name = text.normalize("NFC").trim().replace(/ +/g, " ");
  if (printable(name) !== name) throw new Failure(`The ${kind} name ${quote(name)} has a control character in it.`);
  if (textWidth(name) === 0) throw new Failure(`A ${kind} name cannot be empty.`);
  if (textWidth(name) > maxColumns) throw tooLong;
  return name;
}

const CYRILLIC_AND_GREEK = "аеорсухіјѕкмнтвαβεηικμνορτυχ";
const THEIR_LATIN_TWINS = "aeopcyxijskmhtbabehikmnoptyx";

/** Equal for names that would be mistaken for each other: by case, spacing, invisible marks or borrowed letters. */
export function nameKey(name: string): string {
  return name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s\p{Default_Ignorable_Code_Point}]/gu, "")
    .replace(/[^ -~]/g, (letter) => THEIR_LATIN_TWINS[CYRILLIC_AND_GREEK.indexOf(letter)] ?? letter);
}

/** Equal for two spellings of a whole name that differ only in case, spacing and punctuation. */
export function spellingOf(fullName: string): string {
  return nameKey(fullName.replace(/\p{P}/gu, ""));
}

const GUEST_MARK = "(guest)";

export function checkPlayerName(text: string): string {
  const name = checkName(text, "player", MAX_PLAYER_NAME);
  if (nameKey(name).includes(GUEST_MARK)) throw new Failure(`A name cannot contain ${quote(GUEST_MARK)}.`);
  if (/^(id:\d|\((host|hidden|erased))/.test(nameKey(name)))
    throw new Failure(`The name ${quote(name)} would be mistaken for an ID or a word of the arcade's; choose another.`);
  return name;
}

/** The name as others see it. */
export function shownName(player: { name: string; name_key: string | null }): string {
  return player.name_key === null ? `${player.name} ${GUEST_MARK}` : player.name;
}

/** The `hidden_name` of an erased player or bot, who stays hidden and has no real name to restore. */
export const ERASED_NAME = "";

/** For moderators: like `shownName`, but with the real name of a hidden player. */
export function realName(player: { name: string; name_key: string | null; hidden_name: string | null }): string {
  return shownName({ ...player, name: player.hidden_name || player.name });
}

/** The number in a reference such as `id:7`. */
export function idIn(text: string): number | undefined {
  const digits = /^id:(\d{1,15})$/.exec(text)?.[1];
  return digits === undefined ? undefined : Number(digits);
}
