import { countOf } from "../../../base/numbers.ts";
import type { LobbyHeading } from "../../../features/lobby/lobby.ts";
import { MapLibrary } from "../../../features/maps/map-library.ts";
import type { MapSummary } from "../../../features/maps/store/maps.ts";
import { soloLobby } from "../../../features/solo/solo-lobby.ts";
import type { Session } from "../../../session/session.ts";
import { type MenuItem, optionItem } from "../../../ui/menu.ts";
import { pickDialog } from "../../../ui/pick-dialog.ts";
import { parseLevelRows } from "../formats/level.ts";
import { levelGame, levelRound, USUAL } from "./definition.ts";
import { checkLevelSize, LEVELS } from "./map-type.ts";

/** Any stored level, with any options. */
export async function playCustom(session: Session, heading: LobbyHeading): Promise<void> {
  const library = await MapLibrary.open(session, LEVELS);
  const describe = ({ name, width, height }: MapSummary): { label: string; detail: string } => ({
    label: name,
    detail: `${width} × ${height}`,
  });
  const picked = await session.screens.show(
    pickDialog("Levels", await library.list(), describe, "No levels yet. Draw one in Paint!", 50),
  );
  if (!picked) return;
  if (session.principal.limited) checkLevelSize(picked);
  const level = parseLevelRows(await library.lines(picked.name));
  const options = { ...USUAL };
  const option = (
    label: string,
    key: "speed" | "growth" | "foods" | "enemies",
    values: number[],
    show?: (value: number) => string,
  ): MenuItem => optionItem(label, values, options[key], (value) => (options[key] = value), show);
  await soloLobby(
    session,
    heading,
    levelGame,
    () => levelRound(picked.name, level, options),
    () => [
      { ...option("Speed", "speed", [5, 7, 10, 13, 16, 20], (speed) => `${speed} a second`), apart: true },
      option("Growth", "growth", [0, 1, 2, 3, 5, 10], (cells) => countOf(cells, "cell")),
      option("Foods", "foods", [1, 2, 3, 5, 10, 25]),
      option("Enemies", "enemies", [0, 1, 2, 3, 5]),
      optionItem(
        "Pick-ups",
        [false, true],
        options.pickups,
        (pickups) => (options.pickups = pickups),
        (on) => (on ? "yes" : "no"),
      ),
    ],
  );
}
