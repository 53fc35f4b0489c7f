const QWERTY = "qwertyuiopasdfghjklzxcvbnm";

/** What the same keys type in other alphabets. A space stands for a key that types no letter of its own. */
const LAYOUTS = {
  russian: "йцукенгшщзфывапролдячсмить",
  ukrainian: "йцукенгшщзфівапролдячсмить",
  greek: " ςερτυθιοπασδφγηξκλζχψωβνμ",
  // The key of W types an apostrophe, which means nothing else in the arcade.
  hebrew: " 'קראטוןםפשדגכעיחלךזסבהנמצ",
  arabic: "ضصثقفغعهخحشسيبلاتنمئءؤر ىة",
  persian: "ضصثقفغعهخحشسیبلاتنم       ",
};

const LATIN_KEYS = new Map(
  Object.values(LAYOUTS).flatMap((letters) =>
    [...letters].flatMap((letter, index) => (letter === " " ? [] : [[letter, QWERTY.charAt(index)] as const])),
  ),
);

/** The Latin letter on the key that types this lower-case letter. Any other name stays as it is. */
export function latinKey(name: string): string {
  return LATIN_KEYS.get(name) ?? name;
}
