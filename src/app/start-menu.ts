import { countOf, formatNumber } from "../base/numbers.ts";
import type { Game, Preview } from "../play/game.ts";
import { type Score, topScores } from "../services/scores.ts";
import { attempt } from "../session/attempt.ts";
import type { Session } from "../session/session.ts";
import { keyName } from "../terminal/input.ts";
import { drawBox, page } from "../ui/frame.ts";
import { Menu, type MenuItem } from "../ui/menu.ts";
import type { ScreenMaker } from "../ui/screen.ts";
import { GAMES } from "./games.ts";
import { drawLogo } from "./logo.ts";
import { browseOnline } from "./online-screen.ts";
import { browseScores } from "./scores-screen.ts";
import { editSettings } from "./settings-screen.ts";

const PREVIEW_FRAME = 200;
/** After this long without a key the preview stands still, so that a forgotten window costs nothing. */
const PREVIEW_TIME = 60_000;

type Choice = (() => Promise<void>) | undefined;

/** Each game's best score in its main table. */
export async function bestScores({ store }: Pick<Session, "store">): Promise<Map<string, Score | undefined>> {
  const best = new Map<string, Score | undefined>();
  for (const { id, mainSetting } of GAMES) {
    if (mainSetting) best.set(id, (await topScores(store, { game: id, setting: mainSetting }, 1))[0]);
  }
  return best;
}

function startScreen(
  session: Session,
  best: Map<string, Score | undefined>,
  place: { index: number },
): ScreenMaker<Choice> {
  return (view) => {
    const entry = (label: string, open: (session: Session) => Promise<void>): MenuItem => ({
      label,
      choose: () => view.close(() => open(session)),
    });
    const { venue } = session;
    const online: MenuItem = {
      ...entry("Online", browseOnline),
      get detail() {
        return countOf(venue.gameCount, "game");
      },
    };
    if (venue.hosting) venue.changes.add(() => framesLeft > 0 || view.redraw(), view.signal);
    const items: MenuItem[] = [
      ...GAMES.map((game) => {
        const score = best.get(game.id)?.score;
        return {
          ...entry(game.title, game.open),
          color: game.color,
          detail: score === undefined ? "" : `best ${formatNumber(score)}`,
        };
      }),
      { ...entry("High scores", browseScores), apart: true },
      ...(venue.hosting ? [online] : []),
      entry("Settings", editSettings),
      { label: "Quit", choose: () => view.close(undefined) },
    ];
    const menu = new Menu(() => items, place.index);
    let shown: { game: Game; preview: Preview } | undefined;
    let framesLeft = 0;
    const animate = (): void => {
      shown?.preview.advance();
      if (--framesLeft > 0) view.after(PREVIEW_FRAME, animate);
    };
    const wake = (): void => {
      const game = GAMES[menu.selected] ?? shown?.game ?? GAMES[0];
      if (game && game !== shown?.game) shown = { game, preview: game.preview() };
      if (framesLeft === 0) view.after(PREVIEW_FRAME, animate);
      framesLeft = PREVIEW_TIME / PREVIEW_FRAME;
    };
    wake();
    return {
      hints: [
        ["↑↓", "choose"],
        ["Enter", "play"],
        ["Esc", "quit"],
      ],
      help: ["Pick a game. Arrows, WASD and hjkl all steer, Esc goes back, and ? shows the keys of any screen."],
      input(input) {
        if (["escape", "q"].includes(keyName(input))) return view.close(undefined);
        menu.input(input);
        place.index = menu.selected;
        wake();
      },
      draw(window, theme) {
        const wide = window.width >= 74;
        const pane = wide ? page(window) : window.centred(48, 36);
        const top = drawLogo(pane, theme, 1);
        const others = venue.names.slice(0, 12).filter((name) => name !== session.name);
        const company = venue.hosting
          ? `${venue.names.length} online${others.length > 0 ? `: ${others.join(", ")}` : ""}`
          : "ttycade";
        pane
          .inset(1, 0)
          .centre(
            top + 1,
            venue.hosting ? `You are ${session.name} · ${company}` : `${company} · playing as ${session.name}`,
            { fg: theme.muted },
          );
        const body = pane
          .part(0, top + 2, pane.width, pane.height - top - 2)
          .inset(wide ? (pane.width - 74) >> 1 : 0, 0);
        menu.draw(wide ? body.part(0, 1, 27) : body.part(1, 1, body.width - 2, menu.height), theme);
        const side = wide ? body.part(29, 0, 45, 15) : body.part(0, menu.height + 2, body.width, 15);
        if (!shown || side.height < 12) return;
        const { game, preview } = shown;
        const inside = drawBox(side, theme, game.title, theme[game.color]);
        preview.draw(inside.part(0, 0, inside.width, inside.height - 2), theme);
        const record = best.get(game.id);
        inside.centre(inside.height - 2, game.tagline, { fg: theme.text });
        if (record)
          inside.centre(inside.height - 1, `★ ${formatNumber(record.score)} by ${record.name} in ${record.setting}`, {
            fg: theme.yellow,
          });
      },
    };
  };
}

export function startMenu(session: Session): Promise<void> {
  return session.fullScreen(async () => {
    const place = { index: 0 };
    for (;;) {
      const choice = await session.show(startScreen(session, await bestScores(session), place));
      if (!choice) return;
      await attempt(session, choice);
    }
  });
}

/** A web address that names a game opens that game, and the menu when the player leaves it. */
export function followLink(session: Session, id: string, room: string | undefined): Promise<void> {
  const game = GAMES.find((candidate) => candidate.id === id);
  return session.fullScreen(async () => {
    if (game) await attempt(session, () => (room && game.join ? game.join(session, room) : game.open(session)));
    await startMenu(session);
  });
}
