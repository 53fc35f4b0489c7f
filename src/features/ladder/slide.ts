import { type Markup, markup } from "../../formats/html.ts";
import type { Services } from "../../session/services.ts";
import { nameTag, pageOf, type Slide } from "../big-screen/slide.ts";
import type { BotEntry } from "../bots/hand-in.ts";
import { formatRating } from "../bots/overview.ts";
import { type LadderRow, loadRows } from "./rows.ts";

const ROWS = 8;

function listItem(row: LadderRow): Markup {
  const { rank, name, owner } = row;
  const kind = owner === null ? markup`class="rung"` : markup`data-rank="${rank}"`;
  return markup`<li ${kind}><i>${rank}</i>${nameTag(name)}<small><bdi>${owner ?? "built in"}</bdi></small><b>${formatRating(row)}</b></li>`;
}

/** A game's ladder on the big screen, if a player's bot is on it. */
export function ladderSlide({ store, settings }: Services, game: BotEntry): Slide {
  return {
    seconds: 15,
    async open(turn) {
      const rows = settings.isOpen(game.id) ? await loadRows(store, game) : [];
      if (!rows.some(({ bot }) => bot)) return undefined;
      const { items, note } = pageOf(rows, ROWS, turn);
      const body = markup`<div class="ladder bots"><ol>${items.map(listItem)}</ol></div>`;
      const content = { name: "bots", title: `${game.title} bot ladder`, note, body };
      return () => (settings.isOpen(game.id) ? content : undefined);
    },
  };
}
