import { onAbort } from "../../base/abort.ts";
import { Failure } from "../../base/failure.ts";
import { Room } from "../../runtime/game-loop.ts";
import { freshSeed } from "../../runtime/seed.ts";
import { Hangup } from "../../session/ending.ts";
import type { Screens } from "../../session/screens.ts";
import type { Session } from "../../session/session.ts";
import { showReplay } from "../replays/replay-link.ts";
import { topScores } from "../scores/store/scores.ts";
import { gameOverScreen } from "./game-over-screen.ts";
import { playScreen } from "./play-screen.ts";
import { requireSaved, type SoloMatch, SoloMatches } from "./solo-games.ts";
import type { SoloConfig, SoloMode, SoloResult } from "./solo-mode.ts";

/** A result, as the session that played the game has it. */
export interface ShownResult<State = unknown> extends SoloResult<State> {
  watchReplay(): Promise<void>;
}

async function playOn<Setup, State, Move>(
  session: Session,
  game: SoloMatch<Setup, State, Move>,
  resumed: boolean,
): Promise<ShownResult<State> | undefined> {
  const { principal, screens, services, location } = session;
  const { room, mode, round } = game;
  const taken = game.claim();
  // All the entrants of a contest get the same games, so nobody may watch one.
  const listing = round.record
    ? undefined
    : {
        label: `${principal.name}: ${round.table.game}`,
        room: game.code,
        joinable: false,
        watchable: true,
        nodeOnly: true,
      };
  try {
    const [best] = await topScores(services.store, round.table, 1);
    const screen = playScreen(screens, mode, room, {
      best: best?.score,
      timeLeft: round.timeLeft,
      hold: round.hold,
      start: resumed ? "paused" : round.sudden ? "at once" : "ready",
      // Saving starts at the very end of the game, so that leaving during the last picture loses nothing.
      finish: () => void game.finish(),
      linkChanged(up) {
        game.attended = up;
      },
    });
    await location.during({ route: { game: round.table.game }, listing }, () =>
      screens.show<void>((view) => {
        onAbort(taken, view.close);
        round.timeUp?.addEventListener("abort", () => view.close(), { signal: view.signal });
        return screen(view);
      }),
    );
  } finally {
    const waits =
      session.signal.reason instanceof Hangup && principal.limited && principal.role !== "guest" && !game.result;
    if (!taken.aborted) {
      room.pause();
      await game.result?.catch(() => {});
      if (waits) services.shared(SoloMatches).park(game as SoloMatch);
      else game.close();
    }
  }
  const result = taken.aborted ? undefined : await game.result;
  if (!result) return undefined;
  const id = result.saved instanceof Failure ? undefined : result.saved.replay;
  return { ...result, watchReplay: () => showReplay(session, result.recording, round.table.game, id) };
}

/** Plays one game, or goes on with the same one that the player was cut off from. One that they leave is not stored. */
export async function playRound<Setup, State, Move>(
  session: Session,
  mode: SoloMode<Setup, State, Move>,
  round: SoloConfig<Setup, NoInfer<State>>,
): Promise<ShownResult<State> | undefined> {
  const games = session.services.shared(SoloMatches);
  const { id } = await session.principal.player();
  const waiting = games
    .interrupted(id)
    .find((game) => game.mode === mode && game.round.table.setting === round.table.setting);
  if (waiting) return playOn(session, waiting as SoloMatch<Setup, State, Move>, true);
  return playOn(session, games.start(session.principal, mode, round), false);
}

/** Goes on with the game that the player was last cut off from, if there is one; with `id`, only one of that game. A contest resumes its own. */
export async function resumeSolo(session: Session, id?: string): Promise<void> {
  const games = session.services.shared(SoloMatches).interrupted(session.principal.id);
  const game = games.find(({ round }) => !round.record && (id === undefined || round.table.game === id));
  const result = game && (await playOn(session, game, true));
  if (result && (await reviewResult(session.screens, result)))
    await playRounds(session, game.mode, game.round.again ?? game.round);
}

/** Plays one game that is not stored, and says how it went. */
export async function playTrial<Setup, State, Move>(
  screens: Screens,
  mode: SoloMode<Setup, State, Move>,
  setup: Setup,
): Promise<void> {
  const room = new Room(mode.rules, setup, freshSeed());
  await screens.show(playScreen(screens, mode, room, { start: "ready" })).finally(() => room.stop());
  if (room.over) screens.notify(`Score ${mode.score(room.state)} · ${mode.verdict(room.state)[1]}`);
}

/** Shows how a game went, and its replay as often as that is asked for. Returns whether the player wants another. */
export async function reviewResult(screens: Screens, result: ShownResult, onwards = "Play again"): Promise<boolean> {
  for (;;) {
    const choice = await screens.show(gameOverScreen(result, onwards));
    if (choice !== "replay") return choice === "again";
    await screens.attempt(result.watchReplay);
  }
}

/** Plays game after game for as long as the player wants, and returns the last result. */
export function playRounds<Setup, State, Move>(
  session: Session,
  mode: SoloMode<Setup, State, Move>,
  round: SoloConfig<Setup, NoInfer<State>> | (() => SoloConfig<Setup, NoInfer<State>>),
): Promise<SoloResult<State> | undefined> {
  return session.screens.fullScreen(async () => {
    let last: SoloResult<State> | undefined;
    for (;;) {
      const result = await playRound(session, mode, typeof round === "function" ? round() : round);
      if (!result) return last;
      last = result;
      if (!(await reviewResult(session.screens, result))) return result;
    }
  });
}

/** How a command ends after its last game. */
export function printScore({ console }: Pick<Session, "console">, result: SoloResult | undefined): void {
  if (result) console.print(`Score: ${result.score}`);
  requireSaved(result);
}
