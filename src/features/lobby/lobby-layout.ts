import type { Pane } from "../../terminal/pane.ts";
import { columns, FLEX, page, rows } from "../../ui/layout.ts";
import type { Menu } from "../../ui/menu.ts";

/** In a narrow window the panel is below the menu, and both need all the rows that they can get. */
const NARROW_HEIGHT = 36;
/** From this size on, a game's lobby has a large title, and its preview has a column of its own. */
const LARGE = { width: 140, height: 40 };
const LARGEST = { width: 190, height: 58 };
const MENU_WIDTH = 52;
const PREVIEW_ROWS = 10;
/** The preview never shrinks the panel below this many rows. */
const PANEL_ROWS = 9;

export interface LobbyLayout {
  readonly banner?: Pane;
  readonly head: Pane;
  readonly list: Pane;
  /** The panel, with its border. */
  readonly side: Pane;
  readonly stage?: Pane;
}

/**
 * `panelRows` gives the rows that the panel's content needs; by default the panel takes all the space. A menu above its
 * panel gets half of the rows, or all that the panel can spare.
 */
export function layOutLobby(
  window: Pane,
  menu: Menu,
  ofGame: boolean,
  panelRows?: (width: number) => number,
  leastRows?: number,
): LobbyLayout {
  if (ofGame && window.width >= LARGE.width && window.height >= LARGE.height) {
    const [banner, head, body] = rows(window.centred(LARGEST.width, LARGEST.height).inset(2, 1), [6, 3, FLEX]);
    const [left, right] = columns(body, [MENU_WIDTH, FLEX], 3);
    if (!panelRows) return { banner, head, list: left, side: right };
    const [list, below] = rows(left, [menu.heightAt(left.width, left.height >> 1), FLEX], 1);
    const side = below.part(0, 0, below.width, Math.max(PANEL_ROWS, panelRows(below.width - 4) + 2));
    return { banner, head, list, side, stage: right };
  }
  const pane = window.width < 70 ? window.centred(window.width, NARROW_HEIGHT) : page(window);
  const wide = pane.width >= 72;
  const margin = ofGame && wide && pane.height < 25 ? 0 : 1;
  const [, head, body] = rows(pane.inset(1, 0), [margin, 3, FLEX, margin]);
  const needed = leastRows ?? panelRows?.(body.width - 4) ?? Infinity;
  const [menuPane, rest] = wide
    ? columns(body, [{ flex: 8 }, { flex: 11 }], 2)
    : rows(body, [menu.heightAt(body.width, Math.max((body.height >> 1) + 1, body.height - needed - 2)), FLEX]);
  const list = menuPane.inset(0, Number(wide));
  const wanted = ofGame && panelRows ? panelRows(rest.width - 4) + 2 : Infinity;
  const room = rest.height - PREVIEW_ROWS - Number(!wide);
  if (wanted === Infinity || room < Math.min(wanted, PANEL_ROWS)) return { head, list, side: rest };
  const [, stage, side] = rows(rest, [Number(!wide), FLEX, Math.min(wanted, room)]);
  return { head, list, side, stage };
}
