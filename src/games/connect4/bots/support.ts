import { createHash } from "node:crypto";
import { type BotSupport, botSupportOf } from "../../../features/bots/bot-support.ts";
import { connect4Game, sizeOf } from "../definition.ts";

/** Enough to vary the games of bots that always answer alike, and too few to decide one. */
const OPENING_MOVES = 2;

export const connect4Bots: BotSupport = {
  ...botSupportOf(connect4Game),
  ratings: { random: 400, easy: 1200, medium: 1550, hard: 2100, perfect: 2300 },
  starters: { server: "connect4-bot.mjs", python: "bots/connect4.py", javascript: "bots/connect4.mjs" },
  guide: {
    answer: "The number of a column that is not full. The leftmost is 1.",
    state: {
      board: "The list of rows, from the top. A cell is 0 if it is empty, and otherwise 1 or 2 for a player's piece.",
      you: "1 or 2: the number of your own pieces.",
      moves: "The columns that have been played, each counted from 1.",
      rows: "How many rows the board has.",
      columns: "How many columns the board has.",
    },
  },
  practice: (name) => `connect4 bot --bot ${name}`,
  opening(terms, seed) {
    const bytes = createHash("sha256").update(String(seed)).digest();
    return Array.from({ length: OPENING_MOVES }, (_, move) => bytes.readUInt32BE(4 * move) % sizeOf(terms).columns);
  },
};
