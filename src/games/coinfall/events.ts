import { Option } from "commander";
import type { EventGame } from "../../features/events/event-game.ts";
import { MapLibrary } from "../../features/maps/map-library.ts";
import { checkMapName } from "../../features/maps/store/maps.ts";
import { speedOption } from "./commands.ts";
import { coinfallGame } from "./definition.ts";
import { MAPS } from "./map-type.ts";
import type { Speed } from "./rules.ts";
import { STARTER_MAPS } from "./starter-maps.ts";

export const coinfallEvent: EventGame<{ readonly map: string; readonly speed: Speed }> = {
  id: "coinfall",
  title: "Coinfall",
  options: () => [new Option("--map <name>", "a stored map").default(STARTER_MAPS[0]?.name), speedOption()],
  async prepare(session, { map, speed }) {
    const lines = await (await MapLibrary.open(session, MAPS)).lines(map);
    return { definition: coinfallGame, setup: { name: checkMapName(map), lines, speed }, map: checkMapName(map) };
  },
};
