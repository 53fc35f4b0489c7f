import { coalesce } from "../../base/coalesce.ts";
import { Failure } from "../../base/failure.ts";
import { wrap } from "../../base/text.ts";
import type { Screens } from "../../session/screens.ts";
import { type Input, keyName } from "../../terminal/input.ts";
import type { Pane } from "../../terminal/pane.ts";
import { bigWidth, drawBig } from "../../ui/big-text.ts";
import { drawBox, drawCentred, drawParagraph } from "../../ui/frame.ts";
import { MENU_HINTS, Menu, type MenuItem, stepClicked } from "../../ui/menu.ts";
import type { Hint, ScreenMaker, View } from "../../ui/screen.ts";
import type { ColorName, Theme } from "../../ui/theme.ts";
import type { Preview } from "../catalog/preview.ts";
import { PreviewPlayer } from "../catalog/preview.ts";
import { type LobbyLayout, layOutLobby } from "./lobby-layout.ts";
import { type Junction, Trail } from "./trail.ts";

type Work = () => Promise<unknown>;

/** The box beside a menu. */
export interface Panel {
  readonly title: string;
  /** The rows that the panel needs, if it can share its space with the game's preview. */
  heightAt?(width: number): number;
  /** The rows to which the panel may shrink when the menu needs the rest. */
  readonly leastRows?: number;
  draw(pane: Pane, theme: Theme): void;
  /** A click on a title that has a value between arrows. */
  adjust?(step: 1 | -1): void;
}

export interface LobbyItem extends MenuItem {
  /** Replaces the lobby while it runs. The lobby is shown again afterwards. */
  readonly run?: Work;
  /** Keeps the selection on this item when the list changes. By default, its label. */
  readonly key?: string;
  /** Whether a browser's Forward may repeat this choice, in a lobby that also has others. */
  readonly repeatable?: boolean;
}

export interface LobbyControl {
  readonly view: View<unknown>;
  /** Loads the lobby's data and panel again. */
  reload(): void;
  /** Runs something as if it were an item. */
  run(work: Work): void;
  leave(): void;
}

export interface LobbyHeading {
  readonly title: string;
  readonly tagline: string;
  readonly color: ColorName;
  /** Who made the game. */
  credit?(): string;
  /** A game's lobby shows the game. */
  preview?(): Preview;
}

interface Lobby<Item extends LobbyItem = LobbyItem> {
  readonly heading: LobbyHeading;
  readonly help: readonly string[];
  readonly hints?: readonly Hint[];
  /** Whether this is the start menu. */
  readonly home?: boolean;
  /**
   * Whether the items only open screens, so that a browser's Forward may repeat a choice. Implied for a lobby on a
   * trail.
   */
  readonly repeatable?: boolean;
  /** Fetches what the items show: at the start, after anything has run, and on `reload`. */
  load?(): Promise<unknown>;
  /** Called for each frame, so that the items can show live values. */
  items(): readonly Item[];
  /** The index of the item to select after a load, if it should move. */
  select?(): number | undefined;
  /** Called again after each load and each key. */
  panel(item: Item | undefined): Panel | Promise<Panel>;
  /** Called each time the lobby shows. */
  shown?(control: LobbyControl): void;
  /** Gets each input before the menu, and returns whether it handled the input. */
  input?(input: Input, item: Item | undefined, control: LobbyControl): boolean;
  /** In place of the usual heading, menu and panel. */
  draw?(window: Pane, theme: Theme, menu: Menu, panel: Panel | undefined): void;
}

export function textPanel(title: string, text: string): Panel {
  return {
    title,
    heightAt: (width) => wrap(text, width).length,
    draw: (pane, theme) => void drawParagraph(pane, 0, text, { fg: theme.text }),
  };
}

function drawHeading(
  { banner, head }: LobbyLayout,
  theme: Theme,
  { title, tagline, color, credit }: LobbyHeading,
): void {
  const name = title.toUpperCase();
  const style = { fg: theme[color], bold: true };
  if (banner && /^[A-Z\d ]+$/.test(name) && bigWidth(name, "large") <= banner.width)
    drawBig(banner.centred(bigWidth(name, "large"), banner.height), theme, name, "large", () => style);
  head.centre(0, name, style);
  const maker = credit?.();
  drawCentred(maker ? head.part(0, 0, head.width, 2) : head, 1, tagline, { fg: theme.muted });
  if (maker) drawCentred(head, 2, maker, { fg: theme.text });
}

/** The one menu loop: shows the lobby, runs what is chosen, and shows it again, until the player leaves. */
export function runLobby<Item extends LobbyItem>(screens: Screens, lobby: Lobby<Item>): Promise<void> {
  let control: LobbyControl;
  let panel: Panel | undefined;
  let loaded = false;
  /** The selection among the items as they were before a load. */
  let index = 0;
  const trail = Trail.of(screens);
  const junction: Junction = {
    items: () => lobby.items(),
    panel: () => panel,
    select(chosen) {
      index = chosen;
      menu.selected = chosen;
      return loadPanel().catch(tolerate);
    },
  };
  const workOf =
    (item: Item): Work =>
    async () => {
      await (trail ? trail.take(junction, item) : item.run?.());
      if (trail || lobby.repeatable || item.repeatable) screens.history?.left(nameOf(item));
    };
  const nameOf = (item: Item): string => JSON.stringify([lobby.heading.title, keyOf(item)]);
  const open = (name: string): void => {
    const found = lobby.items().findIndex((item) => nameOf(item) === name);
    const item = lobby.items()[found];
    if (item?.run) control.run(() => junction.select(found).then(workOf(item)));
  };
  const menu: Menu = new Menu(() =>
    lobby.items().map((item) => (item.run ? { ...item, choose: () => control.run(workOf(item)) } : item)),
  );
  const selected = (): Item | undefined => lobby.items()[menu.selected];
  const keyOf = (item: Item | undefined): string | undefined => item?.key ?? item?.label;
  const loadPanel = coalesce(async () => {
    panel = await lobby.panel(selected());
  });
  const load = coalesce(async () => {
    const before = lobby.items();
    await lobby.load?.();
    const kept = loaded ? lobby.items().findIndex((item) => keyOf(item) === keyOf(before[index])) : 0;
    loaded = true;
    index = lobby.select?.() ?? (kept < 0 ? index : kept);
    menu.selected = index;
    await loadPanel();
  });
  // During a database outage, the menu keeps its old data.
  const tolerate = (error: unknown): void => {
    if (!(error instanceof Failure) || screens.signal.aborted) throw error;
    screens.notify(error.message);
  };
  const preview = lobby.heading.preview?.();
  const layoutIn = (window: Pane): LobbyLayout =>
    layOutLobby(window, menu, !!preview, panel?.heightAt, panel?.leastRows);
  const draw = (window: Pane, theme: Theme): void => {
    const layout = layoutIn(window);
    drawHeading(layout, theme, lobby.heading);
    menu.draw(layout.list, theme);
    const inside = drawBox(layout.side, theme, panel?.title).inset(1, 0);
    panel?.draw(inside, theme);
    const { stage, banner } = layout;
    if (stage) preview?.draw(banner ? drawBox(stage, theme, "", theme[lobby.heading.color]) : stage, theme);
  };
  const screen: ScreenMaker<Work | undefined> = (view) => {
    control = {
      view,
      reload: () => view.run(() => load().catch(tolerate)),
      run: view.close,
      leave: () => view.close(undefined),
    };
    lobby.shown?.(control);
    const player = preview && new PreviewPlayer(view, () => preview.advance());
    return {
      get hints() {
        return lobby.hints ?? MENU_HINTS;
      },
      mouse: "clicks",
      help: lobby.help,
      home: lobby.home,
      open: (entry) => (typeof entry === "string" ? open(entry) : control.run(entry)),
      input(input) {
        if (keyName(input) === "escape") return control.leave();
        player?.wake();
        const { side } = layoutIn(screens.body);
        const step = panel?.adjust && stepClicked(side.part(3, 0, side.width, 1), panel.title, input);
        if (step) panel?.adjust?.(step);
        else if (!lobby.input?.(input, selected(), control)) menu.input(input);
        index = menu.selected;
        if (!view.signal.aborted) view.run(() => loadPanel().catch(tolerate));
      },
      draw: (window, theme) => (lobby.draw ? lobby.draw(window, theme, menu, panel) : draw(window, theme)),
    };
  };
  return screens.fullScreen(async () => {
    await load().catch(tolerate);
    const retraced = await trail?.retrace(junction);
    for (let work = retraced ?? (await screens.show(screen)); work; work = await screens.show(screen)) {
      await screens.attempt(work);
      await load().catch(tolerate);
    }
  });
}
