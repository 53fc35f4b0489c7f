import { Tty } from "./tty.ts";

/** A key that comes with a call to the board is dropped on purpose, so one that changed nothing is pressed again. */
const RETRY_TIME = 1000;
/** These have the names and whose move it is. Reading no others keeps hundreds of entrants cheap. */
const HEAD_ROWS = [0, 1, 2, 3, 4];

/**
 * A terminal that plays every Connect 4 board that it is shown. The first mover fills column 1 and the second column 2, so
 * the first wins in seven moves.
 */
export class Entrant extends Tty {
  /** When each board arrived, by `Date.now`. */
  boards = [];
  moves = 0;
  holding = false;
  #atBoard = false;
  #first = false;
  #toMove = false;
  #retry;

  /** `movesFirst` is for one who may come to a board in the middle of its game. */
  constructor(movesFirst = (text) => text.includes("Your move")) {
    super();
    this.movesFirst = movesFirst;
  }

  receive(output) {
    const time = Date.now();
    this.emulator.write(output, () => this.look(time));
  }

  look(time = Date.now()) {
    const { active } = this.emulator.buffer;
    const text = HEAD_ROWS.map((y) => active.getLine(active.baseY + y).translateToString(true)).join("\n");
    const atBoard = /Your move| to move/.test(text);
    if (atBoard && !this.#atBoard) {
      this.#first = this.movesFirst(text);
      this.boards.push(time);
    }
    this.#atBoard = atBoard;
    const toMove = text.includes("Your move") && !this.holding;
    if (toMove === this.#toMove) return;
    this.#toMove = toMove;
    clearInterval(this.#retry);
    if (!toMove) return;
    const press = () => this.send(this.#first ? "1" : "2");
    this.moves++;
    press();
    this.#retry = setInterval(press, RETRY_TIME).unref();
  }

  stop() {
    this.holding = true;
    this.look();
  }
}
