// The usual errors of Python and JavaScript, in a beginner's words.

import { printable, truncate } from "../../base/text.ts";
import type { Mistake } from "./protocol.ts";

const MAX_MESSAGE = 600;

/** The first that matches is used. `$1` stands for the pattern's first group. */
const ADVICE: readonly (readonly [RegExp, string])[] = [
  [/belongs to another player's bot/, "Another player's bot has that name. Give yours another, above the code."],
  [/The id .* (belongs to|is taken)/, "That id is taken. Change the line that begins with id in the code."],
  [/"bot remove/, "Give it the name of one of your bots, or remove one under Bot ladder in the arcade's menu."],
  [/expected ':'/, "A colon is missing. A line that begins with if, else, for, while or def ends with one."],
  [/expected an indented block/, "The lines that belong to the line above must begin further right. Press Tab there."],
  [/IndentationError|TabError/, "This line does not line up with those around it. Check the spaces at its start."],
  [/'(.)' was never closed/, "The $1 on this line is never closed."],
  [/unmatched '(.)'|closing parenthesis '(.)'/, "This $1$2 closes nothing, or closes another kind of bracket."],
  [/unterminated (triple-quoted )?string|unexpected end of string/i, "A text begins with a quote, and none ends it."],
  [/Maybe you meant '=='/, "To compare two things, write ==. A single = gives a name its value."],
  [/Missing parentheses in call to 'print'/, 'Put brackets around what is printed, as in print("hello").'],
  [/forgot a comma/, "A comma may be missing between two things."],
  [/name '(true|false)' is not defined/, "Python writes True and False with a capital letter."],
  [
    /'?([\w$]{1,40})'? is not defined/,
    "Nothing is called $1 here. Check its spelling and capitals, or give it a value before this line.",
  ],
  [
    /local variable '(\w{1,40})'/,
    '$1 is used before it has a value. If it is set outside the function, begin the function with "global $1".',
  ],
  [/([\w$]{1,40})'? is not initialized/, "$1 is used above the line that gives it its value."],
  [/'([\w$]{1,40})' is read-only/, "$1 cannot be changed. If it was made with const, make it with let."],
  [/redefinition of/, "This name has been made already. Leave out const or let, or choose another name."],
  [/from an empty sequence|argument is (an )?empty/, "The list is empty, so there is nothing to choose from it."],
  [/IndexError/, "The list has no item with that number. The first is 0, and the last is one less than its length."],
  [/KeyError: (.{1,40}?)\.?$/, "There is nothing under the key $1. Print the whole thing to see which keys it has."],
  [/'dict' object has no attribute '(\w{1,40})'/, 'A dictionary is read with square brackets, as in state["$1"].'],
  [/'NoneType' object/, "Something here is None. A function that reaches its end without return gives None."],
  [
    /has no attribute '(\w{1,40})'/,
    "The thing before the dot has no $1. Check the spelling, and what kind of thing it is.",
  ],
  [/ZeroDivisionError/, "This divides by zero. Check the number first."],
  [
    /can only concatenate|unsupported operand|not supported between/,
    'These two kinds of thing do not go together. str(4) makes a number a text, and int("4") a text a number.',
  ],
  [/indices must be integers/, "An item's number must be a whole number. Divide with // to get one."],
  [/positional argument/, "The function is given more or fewer values than its def names."],
  [/not callable|not a function/, "What stands before the round brackets is no function. Check its spelling."],
  [
    /No module named '([\w.]{1,40})'/,
    "$1 is not here. A bot can import Python's standard library, such as random and math.",
  ],
  [
    /property '(.{1,40}?)' of (undefined|null)/,
    "The thing that should have $1 does not exist. Check its spelling, or its number in a list.",
  ],
  [
    /property of (undefined|null)/,
    "The thing before the square brackets does not exist. Check its spelling, or its number in a list.",
  ],
  [/RecursionError|stack overflow/, "A function calls itself without end. Give it a case in which it stops."],
  [/ms of CPU time|ran too long/, "It took too long. Look for a loop that never ends, or search less deeply."],
  [/MemoryError|out of memory|MB of memory/, "It ran out of memory. Look for a list that grows without end."],
  [/its answer "null" is not/, "move gave nothing back. Every way through it must end with return and a move."],
  [/its answer .* is not/, "move gave back something that cannot be played now. Help says what it must return."],
  [/no function move/, "A bot needs a function called move, which takes the state. In JavaScript, export it."],
  [
    /SyntaxError|unexpected token|expecting/i,
    "This line cannot be read. Look for a missing bracket, comma or quote, here or on the line above.",
  ],
];

/** A fault in a game's shape names a field, and no line. */
function lineOfField(message: string, source: string): number | null {
  const field = /"(\w+)" must be/.exec(message)?.[1];
  const start = new RegExp(`^ {0,4}${field}\\b ?[:(]`);
  const lines = source.split("\n");
  const first = lines.findIndex((line) => line.includes("export default"));
  return (field && 1 + lines.findIndex((line, index) => index >= first && start.test(line))) || null;
}

export function mistakeOf(text: string, line: number | null | undefined, source = ""): Mistake {
  const message = truncate(printable(text.slice(0, 2 * MAX_MESSAGE)), MAX_MESSAGE);
  const [pattern, words = ""] = ADVICE.find(([one]) => one.test(message)) ?? [];
  const groups = pattern?.exec(message) ?? [];
  return {
    message,
    line: line ?? lineOfField(message, source),
    advice: words.replace(/\$(\d)/g, (_, group) => groups[Number(group)] ?? ""),
  };
}
