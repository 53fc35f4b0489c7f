import { dailyChallenge } from "../../../features/solo/daily.ts";
import type { SoloConfig } from "../../../features/solo/solo-config.ts";
import { formatBoard } from "../formats/board.ts";
import { parseLevelRows } from "../formats/level.ts";
import { USUAL } from "./definition.ts";
import { type CampaignLevel, STAGES } from "./stages.ts";
import type { Setup } from "./state.ts";

function setupOf({ picture, goal, options }: CampaignLevel): Setup {
  const rows = picture
    .trim()
    .split("\n")
    .map((row) => row.trim().replaceAll("#", "W").replaceAll(".", "E"));
  return { ...USUAL, ...options, goal, board: formatBoard(parseLevelRows(rows)) };
}

export function campaignRound(stage: CampaignLevel): SoloConfig<Setup> {
  return {
    setup: setupOf(stage),
    table: { game: "snake", setting: `campaign ${STAGES.indexOf(stage) + 1}, ${stage.name}` },
  };
}

export const dailyRound = dailyChallenge<Setup>("snake", (day) => {
  const stage = STAGES[(5 * day) % STAGES.length] as CampaignLevel;
  return { setup: { ...setupOf(stage), goal: 0, pickups: true, foods: 1 + (day % 3), growth: 2 + (day % 2) } };
});
