import { onAbort } from "../../base/abort.ts";
import type { Awaitable } from "../../base/awaitable.ts";
import { Failure } from "../../base/failure.ts";
import type { GameDefinition } from "../../runtime/definition.ts";
import { Match } from "../../runtime/match.ts";
import { freshSeed } from "../../runtime/seed.ts";
import { Viewer } from "../../runtime/viewer.ts";
import { WallClock } from "../../runtime/wall-clock.ts";
import { Hangup } from "../../session/ending.ts";
import type { Screens } from "../../session/screens.ts";
import type { Session } from "../../session/session.ts";
import { showReplay } from "../replays/replay-link.ts";
import { topScores } from "../scores/store/scores.ts";
import { gameOverScreen } from "./game-over-screen.ts";
import { playScreen } from "./play-screen.ts";
import type { ShownResult, SoloConfig, SoloResult } from "./solo-config.ts";
import { requireSaved, type SoloMatch, SoloMatches } from "./solo-matches.ts";

async function playOn<Setup, State, Move>(
  session: Session,
  game: SoloMatch<Setup, State, Move>,
  resumed: boolean,
): Promise<ShownResult<State> | undefined> {
  const { principal, screens, services, location } = session;
  const { clock, round } = game;
  const viewer = new Viewer(game.game);
  const counts = round.attemptsLeft !== undefined;
  const taken = game.claim();
  const listing = !game.watchable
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
    const screen = playScreen(screens, clock, viewer, {
      counts,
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
      clock.pause();
      if (counts && !waits) void game.finish();
      await Promise.allSettled([game.result]);
      if (waits) services.shared(SoloMatches).park(game as SoloMatch);
      else game.close();
    }
  }
  const result = taken.aborted ? undefined : await game.result;
  if (!result) return undefined;
  const id = result.saved instanceof Failure ? undefined : result.saved.replay;
  const watchReplay = (): Promise<void> => showReplay(session, result.match, round.table.game, id);
  return { ...result, viewer, last: round.attemptsLeft === 1, watchReplay };
}

/** Plays one game, or goes on with the same one that the player was cut off from. One that they leave is not stored. */
export async function playRound<Setup, State, Move>(
  session: Session,
  definition: GameDefinition<State, Move, Setup>,
  round: SoloConfig<Setup, NoInfer<State>>,
): Promise<ShownResult<State> | undefined> {
  const games = session.services.shared(SoloMatches);
  const { id } = await session.principal.player();
  const waiting = games
    .interrupted(id)
    .find((game) => game.game === definition && game.round.table.setting === round.table.setting);
  if (waiting) return playOn(session, waiting as SoloMatch<Setup, State, Move>, true);
  return playOn(session, games.start(session.principal, definition, round), false);
}

/** Goes on with the game that the player was last cut off from, if there is one; with `id`, only one of that game. A contest resumes its own. */
export async function resumeSolo(session: Session, id?: string): Promise<void> {
  const games = session.services.shared(SoloMatches).interrupted(session.principal.id);
  const game = games.find(({ round }) => !round.record && (id === undefined || round.table.game === id));
  if (game?.round.resume) return game.round.resume(session);
  const result = game && (await playOn(session, game, true));
  if (result && (await reviewResult(session.screens, result)))
    await playRounds(session, game.game, game.round.again ?? game.round);
}

/** Plays one game that is not stored, and says how it went. */
export async function playTrial<Setup, State, Move>(
  screens: Screens,
  definition: GameDefinition<State, Move, Setup>,
  setup: Setup,
): Promise<void> {
  const match = new Match(definition, { setup, seed: freshSeed() });
  const clock = new WallClock(match);
  await screens
    .show(playScreen(screens, clock, new Viewer(definition), { start: "ready" }))
    .finally(() => clock.stop());
  if (match.outcome) screens.notify(`Score ${match.scoreOf(0)} · ${(await match.instance.verdict())[1]}`);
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
  definition: GameDefinition<State, Move, Setup>,
  round: SoloConfig<Setup, NoInfer<State>> | (() => Awaitable<SoloConfig<Setup, NoInfer<State>>>),
): Promise<SoloResult<State> | undefined> {
  return session.screens.fullScreen(async () => {
    let last: SoloResult<State> | undefined;
    for (;;) {
      const result = await playRound(session, definition, typeof round === "function" ? await round() : round);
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
