import { countOf } from "../../base/numbers.ts";
import { truncate, wrap } from "../../base/text.ts";
import type { GameDefinition } from "../../runtime/definition.ts";
import { usualLevel } from "../../runtime/definition.ts";
import type { Session } from "../../session/session.ts";
import { keyName } from "../../terminal/input.ts";
import type { Pane } from "../../terminal/pane.ts";
import { bigHeight, bigWidth, drawBig } from "../../ui/big-text.ts";
import { drawBox, drawCentred, wrapAtMost } from "../../ui/frame.ts";
import { FLEX, rows } from "../../ui/layout.ts";
import { Menu, type MenuItem } from "../../ui/menu.ts";
import type { Hint, ScreenMaker } from "../../ui/screen.ts";
import type { Theme } from "../../ui/theme.ts";
import { optionRows } from "../catalog/option-controls.ts";
import { Invitation } from "../lobby/invitation.ts";
import type { LiveRoom, Visit } from "./store/live-room.ts";

function helpFor({ config, game }: LiveRoom): string[] {
  const leader =
    "Friends join by the code or the link. Whoever opened the room chooses how to play, and starts each round. While they are away, the player who has been here longest does.";
  const late = `Somebody who comes late ${game.join ? "joins the round at once" : "plays from the next round"}.`;
  const bots = usualLevel(game) ? " People take the bots' seats when no other is free." : "";
  return [
    config.terms.waits ? leader : "The round starts by itself, soon after enough players have come.",
    late + bots,
  ];
}

const LEADER_HINTS: readonly Hint[] = [
  ["Enter", "start"],
  ["↑↓", "choose"],
  ["←→", "change"],
  ["Esc", "leave"],
];
const MAX_WIDTH = 68;
const BOX_HEIGHT = 19;

/** Two names to a row, or running text where a name would be cut. */
function drawRoster(pane: Pane, theme: Theme, people: readonly string[], bots: readonly string[]): void {
  const names = [...people, ...bots];
  const width = pane.height >= names.length ? pane.width : pane.width >> 1;
  if (names.length <= 2 * pane.height && names.every((name) => truncate(name, width - 3) === name)) {
    for (const [index, name] of names.entries()) {
      const person = index < people.length;
      const line = pane.part(width * Math.floor(index / pane.height), index % pane.height, width, 1);
      line.text(1, 0, person ? "●" : "○", { fg: person ? theme.green : theme.muted });
      line.text(3, 0, name, { fg: person ? theme.text : theme.muted, bold: person });
    }
    return;
  }
  const text = [...people, ...(bots.length > 0 ? [countOf(bots.length, "bot")] : [])].join(", ");
  for (const [y, line] of wrapAtMost(text, pane.width, pane.height).entries()) pane.centre(y, line, { fg: theme.text });
}

/** A room before a round. The result is whether the round has started. `choices` are what its leader can change. */
export function waitingRoom(
  { screens, services, principal }: Pick<Session, "screens" | "services" | "principal">,
  room: LiveRoom,
  visit: Visit,
  choices: Pick<GameDefinition, "options">,
): ScreenMaker<boolean> {
  return (view) => {
    const { game } = room;
    const { code, listed } = room.config;
    const invitation = new Invitation(services, screens, game.game, code);
    const leads = (): boolean => room.waiting?.leader?.playerId === principal.id;
    const options = (): MenuItem[] =>
      optionRows(choices, room.config.terms, (name, value) => visit.arrange({ terms: { [name]: value } }));
    const lacking = (): string | undefined =>
      room.waiting?.missing ? `Waiting for ${countOf(room.waiting.missing, "more player")}` : undefined;
    const start = (): void => {
      const problem = services.shutdown.draining.aborted ? "The arcade is about to close or restart" : lacking();
      if (problem) screens.notify(`${problem}.`);
      else visit.arrange("start");
    };
    const menu = new Menu(() => [{ label: "Start", color: "green", choose: start }, ...options()]);
    room.changes.add(() => (room.match ? view.close(true) : view.redraw()), view.signal);
    room.faults.add(view.fail, view.signal);

    const drawTerms = (pane: Pane, theme: Theme): void => {
      const leader = room.waiting?.leader?.name ?? "a player";
      const status = lacking() ?? (room.config.terms.waits ? `Waiting for ${leader} to start` : "Starting in a moment");
      const lines = wrapAtMost(status, pane.width, pane.height - 1);
      for (const [y, line] of lines.entries()) pane.centre(y, line, { fg: theme.accent, bold: true });
      const terms = options().map(({ label, detail }) => `${label}: ${detail}`);
      drawCentred(pane, lines.length, terms.join(" · "), { fg: theme.muted });
    };

    return {
      get hints() {
        return leads() ? LEADER_HINTS : LEADER_HINTS.slice(-1);
      },
      help: helpFor(room),
      loss: listed ? undefined : "The round may start without you.",
      mouse: "clicks",
      handouts: invitation.handouts,
      input(input) {
        if (keyName(input) === "escape") view.close(false);
        else if (leads()) menu.input(input);
      },
      draw(window, theme) {
        const size = (["huge", "large", "small"] as const).find(
          (scale) => bigWidth(code, scale) <= window.width && bigHeight(scale, theme) + BOX_HEIGHT + 4 <= window.height,
        );
        const bannerHeight = size ? bigHeight(size, theme) + 1 : 0;
        const [banner, below] = rows(window.centred(window.width, bannerHeight + BOX_HEIGHT + 6), [bannerHeight, FLEX]);
        if (size)
          drawBig(banner.centred(bigWidth(code, size), bannerHeight), theme, code, size, () => ({ fg: theme.green }));
        const { pane, paragraphs } = invitation.draw(below, theme);
        const inside = drawBox(
          pane.centred(MAX_WIDTH, BOX_HEIGHT),
          theme,
          `${game.title}: waiting room`,
          theme.accent,
        ).inset(1, 0);
        const lines = paragraphs.flatMap((paragraph) => wrap(paragraph, inside.width));
        const [words, roster, controls] = rows(inside, [lines.length + 1, FLEX, Math.max(3, menu.height) + 1]);
        for (const [y, line] of lines.entries()) words.centre(y, line, { fg: theme.text, bold: y === 0 });
        drawRoster(roster, theme, room.waiting?.people ?? [], room.waiting?.bots ?? []);
        if (leads()) menu.draw(controls.part(0, 1), theme);
        else drawTerms(controls.part(0, 1), theme);
      },
    };
  };
}
