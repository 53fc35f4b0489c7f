// Many rude words are also parts of real names. So most count only where they are a whole word, or are padded with the
// usual compounds, and only the unmistakable ones count anywhere.
import { DataSet, englishDataset, englishRecommendedTransformers, parseRawPattern, RegExpMatcher } from "obscenity";
import { nameKey } from "../../accounts/store/names.ts";

const UNMISTAKABLE =
  /^(fuck|nigger|cunt|bitch|whore|penis|vagina|dildo|blowjob|handjob|gangbang|masturbate|bastard|bollocks|pussy|retard|slut|twat|jizz)$/;
const PADDING =
  "big|my|ur|your|you|the|mr|lil|dumb|bull|horse|jack|mother|suck|eat|lick|hole|head|face|bag|lord|star|hub|boy|girl|man|hat|wipe|off|xx+|\\d+";
const BEFORE = new RegExp(`^(?:${PADDING})?(?:${PADDING})?\\d*$`);
/** Some of the library's patterns match only at the start of a word. */
const PADDED = /^(dumb|jack|big|fat|smart|lazy)/;
const AFTER = new RegExp(`^(?:${PADDING})?(?:.?(?:y|er|ers|ing|ies|ed|ot|ots)|e?s|z|o)?(?:xx+|\\d*)$`);
/** Names and places that the rules above would catch. */
const INNOCENT =
  /\b(ana l|scunthorpe|penistone|slutsk[iy]+|van ?dykes?|dickers?|dickey|dickman|dicks?on|cocker|cumming|fagot|tito|assman|phuc|fuk|tit for tat|cum laude)\b/g;
/** Names that the library takes for short forms of rude words. They can still be pieces of a spaced-out word. */
const SHORT_NAMES = /^(fu|bich|abo)\d*$/;
/** A host's word of this length or more is unmistakable. */
const LONG_WORD = 5;

function fold(text: string): string {
  return nameKey(text.normalize("NFKD").replace(/\p{M}/gu, ""));
}

function tokensOf(name: string): string[] {
  const words = name
    .normalize("NFKC")
    .replace(/\p{Default_Ignorable_Code_Point}/gu, "")
    .replace(/(\p{Ll}{2})(\p{Lu})/gu, "$1 $2")
    .split(/[^\p{L}\p{M}\p{N}@$!*]+/u);
  return words.map(fold).join(" ").replace(INNOCENT, "-").split(" ").filter(Boolean);
}

/** The matcher reads "annal" as "anal". A letter three times over is a disguise, but a double letter is spelling. */
function hasOwnDouble(found: string, word: string): boolean {
  return (found.match(/(\p{L})\1+/gu) ?? []).some((run) => run.length === 2 && !word.includes(run));
}

/** Whether two words spell something rude only with an ending, as "Shi Ting" does, or are a name and an initial. */
function isNameInTwo(pieces: readonly string[], rest: string): boolean {
  const [first = "", second = ""] = pieces;
  return pieces.length === 2 && (rest !== "" || (first.length > 2 && second.length === 1));
}

/** Returns whether a name has a rude word in it, or one of the host's own. */
export function wordFilter(ownWords: readonly string[]): (name: string) => boolean {
  const own = ownWords.map((word) => tokensOf(word).join("")).filter(Boolean);
  const words = new DataSet<{ originalWord: string }>().addAll(englishDataset);
  // The matcher shortens runs of letters in what it reads, so a pattern must take either length.
  const patternOf = (word: string): string => word.replace(/(.)\1+/gu, "$1[$1]");
  for (const word of own)
    words.addPhrase((phrase) =>
      phrase.setMetadata({ originalWord: word }).addPattern(parseRawPattern(patternOf(word))),
    );
  const matcher = new RegExpMatcher({ ...words.build(), ...englishRecommendedTransformers });
  const isRude = (pieces: readonly string[], joined = pieces.length > 1): boolean => {
    const text = pieces.join("");
    const inner = text.replace(PADDED, "");
    if (inner !== text && isRude([inner], true)) return true;
    if (own.some((word) => text === word || (!joined && word.length >= LONG_WORD && text.includes(word)))) return true;
    if (SHORT_NAMES.test(text)) return false;
    return (
      /\p{L}/u.test(text) &&
      matcher.getAllMatches(text).some((match) => {
        const word = words.getPayloadWithPhraseMetadata(match).phraseMetadata?.originalWord ?? "";
        const found = text.slice(match.startIndex, match.endIndex + 1);
        const sure = UNMISTAKABLE.test(word) || (own.includes(word) && word.length >= LONG_WORD);
        if (!joined && sure && found.length >= word.length) return true;
        const literal = text.slice(match.startIndex).startsWith(word);
        const rest = text.slice(literal ? match.startIndex + word.length : match.endIndex + 1);
        if (!sure && ((!literal && hasOwnDouble(found, word)) || isNameInTwo(pieces, rest))) return false;
        return BEFORE.test(text.slice(0, match.startIndex)) && AFTER.test(rest);
      })
    );
  };
  const hasRude = (name: string): boolean => {
    const tokens = tokensOf(name);
    return tokens.some((_, first) =>
      tokens.slice(first, first + 12).some((_, index) => isRude(tokens.slice(first, first + index + 1))),
    );
  };
  // The library reads a 1 as an i.
  return (name) => hasRude(name) || hasRude(name.replace(/[1|]/g, "l"));
}
