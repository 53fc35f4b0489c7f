import type { Game } from "../../play/game.ts";
import { askForCode } from "../../play/invitation.ts";
import { lobbyScreen } from "../../play/lobby.ts";
import { drawScores } from "../../play/score-table.ts";
import { playRounds } from "../../play/solo.ts";
import { soloLobby } from "../../play/solo-lobby.ts";
import { topScores } from "../../services/scores.ts";
import { attempt } from "../../session/attempt.ts";
import type { Session } from "../../session/session.ts";
import { drawParagraph } from "../../ui/frame.ts";
import { Menu, optionItem } from "../../ui/menu.ts";
import { joinArena, playArena } from "./arena/play.ts";
import { parseSize, watchBot } from "./bots/commands.ts";
import { BOARDS } from "./classic/boards.ts";
import { classicMode, classicRound } from "./classic/mode.ts";
import { dailyRound } from "./levels/campaign.ts";
import { playCampaign } from "./levels/campaign-screen.ts";
import { playCustom } from "./levels/lobby.ts";
import { levelMode } from "./levels/mode.ts";

interface Entry {
  readonly label: string;
  readonly about: string;
  readonly apart?: boolean;
  /** The score table to show. */
  readonly setting?: string;
  run(): Promise<unknown>;
}

function playClassic(session: Session, game: Game): Promise<void> {
  let [board] = BOARDS;
  let grows = true;
  return soloLobby(
    session,
    game,
    classicMode,
    () => classicRound(grows, board?.board),
    () => [
      {
        ...optionItem(
          "Board",
          BOARDS,
          board,
          (next) => (board = next),
          (value) => value?.name ?? "",
        ),
        apart: true,
      },
      optionItem(
        "Snake grows",
        [true, false],
        grows,
        (next) => (grows = next),
        (value) => (value ? "yes" : "no"),
      ),
    ],
  );
}

function entriesFor(session: Session, game: Game): Entry[] {
  const daily = dailyRound(new Date());
  const hosted: Entry[] = [
    {
      label: "Private arena",
      about: "A room of your own, which friends join by its code or link.",
      run: () => playArena(session, { players: 1, secret: true }),
    },
    { label: "Join with a code", about: "Go to a friend's private arena.", run: () => askForCode(session, joinArena) },
  ];
  return [
    {
      label: "Classic",
      about: "One snake, one fruit, and no tricks.",
      setting: "classic",
      run: () => playClassic(session, game),
    },
    {
      label: "Campaign",
      about: "Level by level, through ice, mud, pick-ups and enemies. Your progress is kept.",
      run: () => playCampaign(session),
    },
    {
      label: "Daily challenge",
      about: "The same level and fruit for everybody, today only.",
      setting: daily.table.setting,
      run: () => playRounds(session, levelMode, () => dailyRound(new Date())),
    },
    {
      label: "Levels and options",
      about: "Any published level, at your own speed, with more fruit, enemies or pick-ups.",
      run: () => playCustom(session, game),
    },
    {
      label: "Arena",
      apart: true,
      about: "Eight snakes, two minutes. Drop in at once.",
      setting: "arena",
      run: () => playArena(session, { players: 1 }),
    },
    {
      label: "Arena for two",
      about: "Two at this keyboard: one has the arrows, and one WASD.",
      run: () => playArena(session, { players: 2 }),
    },
    ...(session.venue.hosting ? hosted : []),
    {
      label: "Watch the autopilot",
      apart: true,
      about: "A bot that fills the board and cannot lose. You can write your own, in any language.",
      run: () => watchBot(session, { size: parseSize("16x18") }),
    },
  ];
}

export function snakeLobby(session: Session, game: Game): Promise<void> {
  return session.fullScreen(async () => {
    for (let selected = 0; ; ) {
      const entries = entriesFor(session, game);
      const scores = await Promise.all(
        entries.map(({ setting }) => (setting ? topScores(session.store, { game: game.id, setting }, 10) : undefined)),
      );
      const entry: Entry | undefined = await session.show<Entry | undefined>((view) => {
        const items = entries.map((one) => ({ ...one, choose: () => view.close(one) }));
        const menu = new Menu(() => items, selected);
        return lobbyScreen({
          game,
          menu,
          help: classicMode.help,
          sideTitle: () => entries[menu.selected]?.label ?? "",
          drawSide(pane, theme) {
            const top = drawParagraph(pane, 0, entries[menu.selected]?.about ?? "", { fg: theme.text });
            const table = scores[menu.selected];
            if (table) drawScores(pane.part(0, top + 1), theme, table);
          },
          leave: () => view.close(undefined),
        });
      });
      if (!entry) return;
      selected = entries.indexOf(entry);
      await attempt(session, entry.run);
    }
  });
}
