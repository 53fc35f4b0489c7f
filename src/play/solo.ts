import { Failure } from "../base/failure.ts";
import { Room } from "../engine/room.ts";
import { freshSeed } from "../engine/seed.ts";
import { saveScore, topScores } from "../services/scores.ts";
import type { Session } from "../session/session.ts";
import { gameOverScreen } from "./game-over.ts";
import { playScreen } from "./play-screen.ts";
import { replayDocument } from "./replay-file.ts";
import { replayScreen } from "./replay-screen.ts";
import { TABLE_ROWS } from "./score-table.ts";
import type { Result, Round, SoloMode } from "./solo-mode.ts";
import { watchScreen } from "./watch-screen.ts";

/** Stores a finished game. If that fails, the player still gets to see how it went. */
export async function recordResult<Setup, State, Move>(
  session: Session,
  mode: SoloMode<Setup, State, Move>,
  room: Room<Setup, State, Move>,
  { table, name, finished }: Round<Setup, NoInfer<State>>,
): Promise<Result<State>> {
  const { state, replay } = room;
  const score = mode.score(state);
  const result = { state, score, table, verdict: mode.verdict(state), recording: { mode, replay } };
  try {
    const playerId = (await session.player()).id;
    await finished?.(state);
    const saved = await saveScore(session.store, { ...table, score, playerId, name }, replayDocument(replay));
    return { ...result, saved, top: await topScores(session.store, table, TABLE_ROWS) };
  } catch (error) {
    if (error instanceof Failure) return { ...result, saved: error, top: [] };
    throw error;
  }
}

/** Plays one game. One that the player leaves has no result, and is not stored. */
export async function playRound<Setup, State, Move>(
  session: Session,
  mode: SoloMode<Setup, State, Move>,
  round: Round<Setup, NoInfer<State>>,
): Promise<Result<State> | undefined> {
  const [best] = await topScores(session.store, round.table, 1);
  const room = new Room(mode.rules, round.setup, round.seed ?? freshSeed());
  let result: Promise<Result<State>> | undefined;
  // Saving starts at the very end of the game, so that leaving during the last picture loses nothing.
  const finish = (): void => {
    result ??= recordResult(session, mode, room, round);
    result.catch(() => {});
  };
  const left = new AbortController();
  const { name, playerId } = session;
  session.venue.shutdown.protect(
    {
      describe: () =>
        mode.score(room.state) > 0 ? [{ playerId, what: `Your score of ${mode.score(room.state)}` }] : [],
      async save() {
        room.stop();
        finish();
        requireSaved(await result);
      },
    },
    left.signal,
  );
  const unlist = session.venue.list({
    action: "Watch",
    label: `${name}: ${round.table.game}`,
    open: (watcher) => watcher.show(watchScreen(mode, room, name, left.signal)),
  });
  try {
    await session.show(playScreen(session, mode, room, { best: best?.score, sudden: round.sudden ?? false, finish }));
  } finally {
    room.pause();
    unlist();
    left.abort();
    await result?.catch(() => {});
  }
  return result;
}

/** Plays one game that is not stored, and says how it went. */
export async function playTrial<Setup, State, Move>(
  session: Session,
  mode: SoloMode<Setup, State, Move>,
  setup: Setup,
): Promise<void> {
  const room = new Room(mode.rules, setup, freshSeed());
  await session
    .show(playScreen(session, mode, room, { best: undefined, sudden: false, finish() {} }))
    .finally(() => room.pause());
  if (room.over) session.notify(`Score ${mode.score(room.state)} · ${mode.verdict(room.state)[1]}`);
}

/** Shows how a game went, and its replay as often as that is asked for. Returns whether the player wants another. */
export async function reviewResult(session: Session, result: Result, onwards = "Play again"): Promise<boolean> {
  for (;;) {
    const choice = await session.show(gameOverScreen(result, onwards));
    if (choice !== "replay") return choice === "again";
    await session.show(replayScreen(result.recording));
  }
}

/** Plays game after game for as long as the player wants, and returns the last result. */
export function playRounds<Setup, State, Move>(
  session: Session,
  mode: SoloMode<Setup, State, Move>,
  round: Round<Setup, NoInfer<State>> | (() => Round<Setup, NoInfer<State>>),
): Promise<Result<State> | undefined> {
  return session.fullScreen(async () => {
    let last: Result<State> | undefined;
    for (;;) {
      const result = await playRound(session, mode, typeof round === "function" ? round() : round);
      if (!result) return last;
      last = result;
      if (!(await reviewResult(session, result))) return result;
    }
  });
}

/** For a command's last words: a score that could not be stored is its failure. */
export function requireSaved(result: Result | undefined): void {
  if (result?.saved instanceof Failure) throw result.saved;
}
