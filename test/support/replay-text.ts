import { checkReplay } from "../../src/features/replays/replay-file.ts";
import { parseJson } from "../../src/formats/json.ts";

export const parseReplay = async (text, name, games) => checkReplay(parseJson(text, name), name, games);
