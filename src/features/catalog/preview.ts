import { onAbort } from "../../base/abort.ts";
import { andThen } from "../../base/awaitable.ts";
import { Failure } from "../../base/failure.ts";
import { MAX_SEED, randomFrom } from "../../game/random.ts";
import type { GameDefinition } from "../../runtime/definition.ts";
import { leastSeats, mostSeats } from "../../runtime/definition.ts";
import { type Match, trialMatch } from "../../runtime/match.ts";
import { freshSeed } from "../../runtime/seed.ts";
import { Viewer } from "../../runtime/viewer.ts";
import type { Pane } from "../../terminal/pane.ts";
import { drawParagraph } from "../../ui/frame.ts";
import type { View } from "../../ui/screen.ts";
import type { Theme } from "../../ui/theme.ts";

/** A game playing by itself in the menu. */
export interface Preview {
  /** Called five times a second. */
  advance(): void;
  draw(pane: Pane, theme: Theme): void;
}

const FRAME = 200;
/** After this long without a key a preview stands still, so that a forgotten window costs nothing. */
const PLAYING_TIME = 60_000;

/** All of a process's previews share this many frames a second, so a full hall sees them slower and plays no slower. */
const SHARED_FRAMES = 100;

const playing = new Set<PreviewPlayer>();

/** In a game without ticks, there are this many frames to a move. */
const FRAMES_PER_TURN = 3;

/** A game that has ended stays in view for this many frames. */
const FINAL_FRAMES = 8;

interface PreviewOptions<State> {
  setup?(): unknown;
  /** Milliseconds of play for each frame, and how many moves a seat may make in it. */
  readonly frameTime?: number;
  readonly moves?: number;
  /** This many frames are played before the first is shown. */
  readonly warmUp?: number;
  /** For a smaller picture than the game's own. */
  draw?(pane: Pane, theme: Theme, state: State): unknown;
}

/** A game that is played by its `demo`, or else by a bot. A fault of the game takes the picture's place, and the menu goes on. */
export function previewOf<State, Move>(
  game: GameDefinition<State, Move>,
  { setup, frameTime = FRAME, moves = 1, warmUp = 0, draw }: PreviewOptions<State> = {},
): Preview {
  const random = randomFrom(freshSeed());
  const seats = Math.max(leastSeats(game), game.demo ? 1 : Math.min(mostSeats(game), 4));
  // With nobody to play it, the passing of time would only give away what it hides, such as the answers of a quiz.
  const still = !!game.view && !game.demo && !game.bot && !game.legal;
  let match: Match<State, Move> | undefined;
  let fault: Error | undefined;
  let waited = 0;

  /** While a game in the sandbox makes its step. */
  let stepping: Promise<unknown> | undefined;
  const step = (playing: Match<State, Move>): void => {
    const thinking: Promise<unknown>[] = [];
    for (let made = 0; made < moves; made++) {
      for (const seat of playing.turn.slice(0, game.demo ? 1 : undefined)) {
        const level = game.demo ? "demo" : game.bot ? "smart" : "random";
        const played = andThen(
          playing.instance.think(seat, level, random.int(MAX_SEED)),
          (move) => move !== undefined && playing.apply(playing.time, { seat, move }),
        );
        if (played instanceof Promise) thinking.push(played);
      }
    }
    const advance = (): unknown => playing.advance(playing.time + frameTime);
    if (thinking.length === 0) return void advance();
    stepping = Promise.all(thinking)
      .then(advance)
      .catch((error) => (fault = error))
      .finally(() => (stepping = undefined));
  };
  const start = (): Match<State, Move> => {
    const next = trialMatch(game, freshSeed(game), setup?.(), seats);
    for (let frame = 0; frame < warmUp; frame++) step(next);
    return next;
  };
  const contain = (work: (playing: Match<State, Move>) => void): void => {
    try {
      if (fault) return;
      match ??= start();
      work(match);
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      fault = error;
    }
  };

  return {
    advance: () =>
      contain((playing) => {
        const frames = playing.outcome ? FINAL_FRAMES : game.tick || playing.alone ? 1 : FRAMES_PER_TURN;
        if (still || stepping || playing.pending || ++waited < frames) return;
        waited = 0;
        if (playing.outcome) match = start();
        else step(playing);
      }),
    draw(pane, theme) {
      if (stepping) pane.grid.expect(stepping);
      contain((playing) => {
        if (draw) draw(pane, theme, playing.state);
        else new Viewer(game).draw(pane, theme, playing, playing.turn[0] ?? 0);
      });
      if (!fault) return;
      pane.fill(" ", { bg: theme.background });
      drawParagraph(pane.inset(1, 0), 1, fault.message, { fg: theme.red });
    },
  };
}

/** The clock of a preview, for as long as a screen shows. */
export class PreviewPlayer {
  #timeLeft = 0;

  constructor(
    readonly view: View<unknown>,
    readonly advance: () => void,
  ) {
    this.wake();
    onAbort(view.signal, () => playing.delete(this));
  }

  get playing(): boolean {
    return playing.has(this);
  }

  wake(): void {
    this.#timeLeft = PLAYING_TIME;
    if (this.playing || this.view.signal.aborted) return;
    playing.add(this);
    this.#schedule();
  }

  #schedule(): void {
    const wait = Math.max(FRAME, (1000 * playing.size) / SHARED_FRAMES);
    this.view.after(wait, () => {
      this.advance();
      this.#timeLeft -= wait;
      if (this.#timeLeft > 0) this.#schedule();
      else playing.delete(this);
    });
  }
}
