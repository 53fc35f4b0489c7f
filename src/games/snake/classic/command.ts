import { Failure, UsageFailure } from "../../../base/failure.ts";
import { drawResult, heldKeyFilter } from "../../../features/solo/game-over-screen.ts";
import { playRound } from "../../../features/solo/play.ts";
import type { SoloResult } from "../../../features/solo/solo-config.ts";
import { requireSaved } from "../../../features/solo/solo-matches.ts";
import type { Session } from "../../../session/session.ts";
import type { ScreenMaker } from "../../../ui/screen.ts";
import { chooseRound } from "../choice.ts";
import { levelGame } from "../levels/definition.ts";
import { classicGame } from "./definition.ts";
import { nameProblem } from "./name.ts";

const USAGE = "usage: snake <GROWS: 0|1> [BOARD STRING]";
const HELP = `${USAGE}

Plays classic Snake. With GROWS 1, the snake gets longer as it eats.
A board string is B<rows>x<columns>, then each row after a |, as runs of
W (wall), E (empty), G (grass) and S (the snake). Quote it:

  snake 1 'B5x12|W12|W1E10W1|W1E1S1E4G4W1|W1E10W1|W12'

"arcade snake --help" has more.`;

async function askName(session: Session): Promise<string> {
  for (;;) {
    session.console.write("Name > ");
    const name = await session.console.readLine();
    if (name === undefined) throw new Failure("The input ended before a name was given.");
    const problem = nameProblem(name);
    if (!problem) return name;
    session.console.print(problem);
  }
}

function lastScreen(result: SoloResult, name: string): ScreenMaker<void> {
  const [heading, detail] = result.verdict;
  const verdict = ["GAME OVER", heading === "GAME OVER" ? detail : `${heading} ${detail}`] as const;
  return (view) => {
    const isHeld = heldKeyFilter();
    return {
      hints: [],
      takesText: true,
      input: (input) => !isHeld(input) && view.close(),
      draw(pane, theme) {
        const footer = drawResult(pane, theme, { ...result, verdict }, 1, { name });
        footer.centre(0, "PRESS ANY KEY TO EXIT", { fg: theme.text, bold: true });
      },
    };
  };
}

/** The `snake` command: a name, one game, and the last screen. */
export async function classicCommand(session: Session, args: readonly string[]): Promise<void> {
  const [grows, board] = args;
  if (grows === "--help" || grows === "-h") return session.console.print(HELP);
  if (args.length > 2 || (grows !== "0" && grows !== "1")) throw new UsageFailure(USAGE);
  const choice = await chooseRound(session, { board }, grows === "1");
  session.screens.requireTerminal();
  await session.principal.player();
  const name = await askName(session);
  await session.screens.fullScreen(async () => {
    const manner = { name, sudden: true };
    const result = await ("classic" in choice
      ? playRound(session, classicGame, { ...choice.classic, ...manner })
      : playRound(session, levelGame, { ...choice.level, ...manner }));
    if (result) await session.screens.show(lastScreen(result, name));
    requireSaved(result);
  });
}
