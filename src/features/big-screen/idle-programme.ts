// What the big screen shows while there is no event.
import { memo } from "../../base/memo.ts";
import { formatNumber } from "../../base/numbers.ts";
import { markup } from "../../formats/html.ts";
import type { Services } from "../../session/services.ts";
import { type BotEntry, takesBots } from "../bots/hand-in.ts";
import type { GameEntry } from "../catalog/game-entry.ts";
import { ladderSlide } from "../ladder/slide.ts";
import { tableTitle } from "../scores/command.ts";
import { todaysBest } from "../scores/store/best-scores.ts";
import { THEME } from "./pictures.ts";
import type { Showcase } from "./showcase.ts";
import { nameTag, type Programme, pageOf, type Slide, type SlideContent } from "./slide.ts";

export const IDLE = "idle";
const TABLES = 12;
const TABLES_ON_PAGE = 2;
const ROWS = 8;

export function welcome(services: Services): SlideContent {
  const words = services.settings.current.welcome;
  const body = markup`<div class="notice"><p>Come and play</p><small>${words}</small></div>`;
  return { name: "welcome", title: "", body };
}

function showcaseSlide(services: Services, game: string, showcase: Showcase): Slide {
  const { title, invitation: note } = showcase;
  const body = markup`<div class="boards" data-count="1"><figure><canvas></canvas></figure></div>`;
  return {
    seconds: 30,
    async open(_turn, signal) {
      const isOpen = (): boolean => services.settings.isOpen(game);
      const picture = isOpen() ? await showcase.open(services, THEME, signal) : undefined;
      return picture && (() => (isOpen() ? { name: "showcase", title, note, body, pictures: [picture()] } : undefined));
    },
  };
}

function bestSlide({ store, settings }: Services, games: readonly GameEntry[]): Slide {
  return {
    seconds: 15,
    async open(turn) {
      const lists = (await todaysBest(store, TABLES, ROWS, games)).filter(([first]) =>
        settings.isOpen(first?.game ?? ""),
      );
      const { items, note } = pageOf(lists, TABLES_ON_PAGE, turn);
      if (items.length === 0) return undefined;
      const tables = items.map((list) => {
        const rows = list.map(
          ({ rank, name, score }) =>
            markup`<li data-rank="${rank}"><i>${rank}</i>${nameTag(name)}<b>${formatNumber(score)}</b></li>`,
        );
        return markup`<section><h3>${list[0] ? tableTitle(games, list[0]) : ""}</h3><ol>${rows}</ol></section>`;
      });
      const body = markup`<div class="ladder best">${tables}</div>`;
      return () => ({ name: "best", title: "Today's best", note, body });
    },
  };
}

export function idleProgramme(services: Services, games: readonly GameEntry[]): Programme {
  const showcases = games.flatMap(({ id, showcase }) => (showcase ? showcaseSlide(services, id, showcase) : []));
  const best = bestSlide(services, games);
  const ladderOf = memo((game: BotEntry) => ladderSlide(services, game));
  const greeting: Slide = { seconds: 10, open: () => () => welcome(services) };
  return {
    key: IDLE,
    slides: () => [
      ...showcases,
      best,
      ...games.filter(takesBots).map(ladderOf),
      ...(services.settings.current.welcome ? [greeting] : []),
    ],
    fallback: greeting,
  };
}
