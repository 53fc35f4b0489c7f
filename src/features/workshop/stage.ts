// The right side of the workshop: the screen of `arcade dev`, and a bot's series of games.

import { cancellable, markHandled } from "../../base/abort.ts";
import { Cancelled, Failure } from "../../base/failure.ts";
import { Listeners } from "../../base/listeners.ts";
import { clamp } from "../../base/numbers.ts";
import { type GameDefinition, leastSeats, mostSeats } from "../../runtime/definition.ts";
import { pointsFor } from "../../runtime/outcome.ts";
import { freshSeed, maxSeedOf } from "../../runtime/seed.ts";
import { within } from "../../session/session.ts";
import { bigHeight, bigWidth, drawBig } from "../../ui/big-text.ts";
import { drawCentred } from "../../ui/frame.ts";
import type { ScreenMaker } from "../../ui/screen.ts";
import { openBots, openProgram, visitorOf } from "../bots/open-bot.ts";
import { faultSentence } from "../bots/overview.ts";
import { playSeries, type SeriesGame } from "../bots/series.ts";
import { shareOf } from "../bots/store/bots.ts";
import type { ArcadeSession } from "../catalog/arcade-session.ts";
import { MAX_SOURCE } from "../code/store/sources.ts";
import { botLoader, ME } from "../dev/bot-subject.ts";
import { gameLoader, USUAL_SEATS } from "../dev/game-subject.ts";
import { devScreen } from "../dev/screen.ts";
import type { Choices, Loader } from "../dev/subject.ts";
import { Workbench } from "../dev/workbench.ts";
import { PLAYERS_GAMES } from "../hosting/store/settings.ts";
import { mistakeOf } from "./mistakes.ts";
import { botGame } from "./origins.ts";
import type { Body, Series, StageState, Trial } from "./protocol.ts";
import type { DraftContent } from "./store/draft.ts";

const SERIES_GAMES = 20;
/** A game against a stored bot is kept, and a draft's own name has not passed the name filter. */
const SERIES_NAME = "(a draft)";

export function closedBecause({ services }: ArcadeSession): string | undefined {
  return services.settings.current.code === "off"
    ? "The host has stopped the running and handing in of code."
    : undefined;
}

export function requireRunnable(session: ArcadeSession, { game, language, source }: DraftContent): void {
  const closed = closedBecause(session);
  if (closed) throw new Failure(closed);
  if (Buffer.byteLength(source) > MAX_SOURCE) throw new Failure(`A file can have at most ${MAX_SOURCE >> 10} KB.`);
  if (game !== null) botGame(session, game);
  else if (language === "python") throw new Failure("A game is written in JavaScript or TypeScript.");
  else if (!session.services.settings.isOpen(PLAYERS_GAMES)) throw new Failure("The host has closed players' games.");
}

const idleScreen: ScreenMaker<never> = () => ({
  hints: [],
  takesText: true,
  home: true,
  pad: { kind: "arrows" },
  input() {},
  draw(window, theme) {
    const top = (window.height - bigHeight("large", theme) - 3) >> 1;
    const logo = window.part((window.width - bigWidth("READY", "large")) >> 1, top);
    const colors = [theme.red, theme.yellow, theme.green, theme.cyan, theme.accent];
    drawBig(logo, theme, "READY", "large", (index) => ({ fg: colors[index] ?? theme.text }));
    drawCentred(window, top + bigHeight("large", theme) + 2, "Press Run, and it plays here.", { fg: theme.muted });
  },
});

/** One person cannot steer several seats in real time, so the game's own bots take the others. */
function usualSeating(game: GameDefinition): Partial<Choices> {
  const seats = clamp(USUAL_SEATS, leastSeats(game), mostSeats(game));
  return game.tick && seats > 1 ? { bots: seats - 1 } : {};
}

interface Run {
  draft: DraftContent;
  readonly against: string;
  readonly bench: Workbench;
  readonly scope: AbortController;
}

export class Stage {
  readonly changes = new Listeners();
  #run: Run | undefined;
  #series: { state: Series; readonly draft: DraftContent; readonly scope: AbortController } | undefined;

  constructor(private readonly session: ArcadeSession) {}

  get state(): StageState {
    const series = this.#series?.state;
    const bench = this.#run?.bench;
    const waiting = bench?.loading ? this.#run : series?.running ? this.#series : undefined;
    if (waiting?.draft.language === "python" && !this.session.services.bots.sandbox.hasStarted("python"))
      return { activity: "starting Python", series };
    if (!bench || bench.loading) return { activity: bench ? "loading" : "idle", series };
    const { problem } = bench;
    return {
      activity: "running",
      series,
      mistake: problem && mistakeOf(problem.message, problem.line, this.#run?.draft.source),
    };
  }

  /** Until the session ends. */
  show(): Promise<never> {
    return this.session.screens.show(idleScreen);
  }

  clear(): void {
    this.#stop();
    this.stopSeries();
    this.#series = undefined;
    this.changes.emit();
  }

  /** Stops what the host no longer allows. */
  check(): void {
    try {
      for (const work of [this.#run, this.#series]) if (work) requireRunnable(this.session, work.draft);
    } catch {
      this.clear();
    }
  }

  /** Starts Python while its author still reads. */
  warmUp(): void {
    const { services, signal } = this.session;
    if (closedBecause(this.session) || services.bots.sandbox.hasStarted("python")) return;
    const program = { language: "python", source: "def move(state): pass" } as const;
    const options = { seed: 0, owner: shareOf(visitorOf(this.session)) };
    const call = cancellable(signal, (resolve, reject, settled) => {
      services.bots.sandbox.open(program, options, settled).call("start", "{}", 1000).then(resolve, reject);
    });
    markHandled(call.then(() => this.changes.emit()));
  }

  /**
   * A changed game goes on from where it was, and a mended bot from its fault. Otherwise a game starts again. A changed bot
   * keeps the seed, so that only the change makes a difference.
   */
  run({ draft, against, again }: Body<"run">): void {
    requireRunnable(this.session, draft);
    const { game, language, source } = draft;
    const last = this.#run?.draft.game === game && this.#run.against === against ? this.#run : undefined;
    const changed = last?.draft.source !== source;
    if (
      last?.draft.name === draft.name &&
      !again &&
      changed &&
      (game === null ? !last.bench.take?.match?.outcome : last.bench.problem)
    ) {
      last.draft = draft;
      last.bench.paused = false;
      return void last.bench.load({ language, source });
    }
    const scope = new AbortController();
    const session = within(this.session, scope);
    const support = game === null ? undefined : botGame(session, game).bots;
    const seed = last && changed && support ? last.bench.choices.seed : freshSeed();
    const choices = again ? { against, ...again } : { ...last?.bench.choices, against, seed };
    if (choices.seed > maxSeedOf(support?.definition)) throw new Failure("There is no such seed.");
    const name = draft.name || "draft";
    const loader: Loader = support
      ? botLoader(session, support, name, against === ME ? [] : [against])
      : async (program) => {
          const subject = await gameLoader(session.services.sandbox, shareOf(visitorOf(session)))(program);
          bench.choices = { ...usualSeating(subject.game), ...bench.choices };
          return subject;
        };
    const bench: Workbench = new Workbench(loader, choices, scope.signal);
    const run = { draft, against, bench, scope };
    this.#stop();
    this.#run = run;
    bench.changes.add(() => this.changes.emit(), scope.signal);
    void bench.load({ language, source });
    void session.screens
      .show(devScreen(session.screens, bench, name))
      .catch(session.services.store.logFault)
      .then(() => this.#run === run && this.#stop());
  }

  startSeries({ draft, against }: Trial): void {
    requireRunnable(this.session, draft);
    const support = botGame(this.session, draft.game ?? "").bots;
    this.stopSeries();
    const scope = new AbortController();
    const session = { ...within(this.session, scope), console: this.session.console.transcript() };
    const series = { draft, scope, state: { against, games: SERIES_GAMES, played: [], running: true } as Series };
    const update = (change: Partial<Series>): void => {
      series.state = { ...series.state, ...change };
      this.changes.emit();
    };
    const bot = openProgram(session, support, SERIES_NAME, { language: draft.language, source: draft.source });
    const played = ({ match: { outcome, seed }, seats: [seat = 0] }: SeriesGame): void => {
      const points = outcome && outcome.ending !== "abandoned" ? pointsFor(outcome, seat) : 0.5;
      const { fault } = bot.game;
      const result = points === 1 ? "win" : points === 0.5 ? "draw" : "loss";
      update({
        played: [...series.state.played, { result, fault: !!fault, seed, seat }],
        mistake: series.state.mistake ?? (fault && mistakeOf(faultSentence({ ...fault, line: null }), fault.line)),
      });
    };
    const play = async (): Promise<void> => {
      const others = new Array<string>(Math.max(2, leastSeats(support.definition)) - 1).fill(against);
      const contenders = [bot, ...(await openBots(session, support, others))];
      await playSeries(
        session,
        { support, terms: support.terms, contenders, games: SERIES_GAMES, seed: freshSeed() },
        played,
      );
    };
    this.#series = series;
    this.changes.emit();
    void play()
      .catch((error) => {
        if (error instanceof Failure) update({ mistake: mistakeOf(error.message, null) });
        else session.services.store.logFault(error);
      })
      .then(() => {
        scope.abort(new Cancelled());
        update({ running: false });
      });
  }

  stopSeries(): void {
    this.#series?.scope.abort(new Cancelled());
  }

  #stop(): void {
    this.#run?.scope.abort(new Cancelled());
    this.#run = undefined;
    this.changes.emit();
  }
}
