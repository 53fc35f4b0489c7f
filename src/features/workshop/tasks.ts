import type { Session } from "../../session/session.ts";
import {
  describeDeadline,
  describeGoal,
  describeHandIn,
  describeStanding,
  describeStatus,
  describeWins,
  isUndecided,
} from "../assignments/labels.ts";
import { homeworkOf } from "../assignments/store/marks.ts";
import type { Task } from "./protocol.ts";

/** The player's homework, what is due soonest first. */
export async function tasksOf({ principal, screens, services }: Session): Promise<Task[]> {
  const { timeZone } = screens.terminal;
  return (await homeworkOf(services.store, principal.id)).map((homework) => {
    const { assignment, mark } = homework;
    return {
      name: assignment.name,
      game: assignment.game,
      open: mark.status === "open",
      instructions: assignment.instructions,
      deadline: describeDeadline(mark, timeZone),
      goals: mark.goals.map((one) => ({
        words: `${describeGoal(one.goal)}${mark.handIn ? ` (${describeWins(one)})` : ""}`,
        state: one.met ? "met" : isUndecided(one) ? "undecided" : "unmet",
      })),
      bot: mark.handIn?.bot.name,
      status: describeStatus(homework),
      standing: [...describeHandIn(mark, timeZone), describeStanding(homework)].join(" "),
      playing: !!mark.handIn && !mark.trouble && mark.goals.some(({ goal, played }) => played < goal.games),
    };
  });
}
