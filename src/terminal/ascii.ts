const LOOKALIKES: Readonly<Record<string, string>> = {
  "-": "─━═╌┄–—",
  "|": "│┃║╎┆",
  "+": "┌┐└┘├┤┬┴┼╭╮╰╯╔╗╚╝╠╣╦╩╬",
  "#": "█▓▌▐■",
  ":": "▒",
  ".": "░·…",
  '"': "▀“”",
  _: "▄",
  "<": "←◀◂‹",
  ">": "→▶▸›",
  "^": "↑▲",
  v: "↓▼",
  "*": "•★◆♥",
  O: "●",
  o: "○",
  x: "×",
  " ": "\xa0",
};

const TABLE = new Map(Object.entries(LOOKALIKES).flatMap(([plain, all]) => [...all].map((one) => [one, plain])));

/** The nearest ASCII character for one cell's text: a lookalike, the letter without its accent, or `?`. */
export function asciiFor(grapheme: string): string {
  const base = TABLE.get(grapheme) ?? grapheme.normalize("NFD").charAt(0);
  return base >= " " && base <= "~" ? base : "?";
}
