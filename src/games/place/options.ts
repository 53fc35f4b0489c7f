import { InvalidArgumentError, Option } from "commander";
import { wholeNumber } from "../../features/commands/options.ts";
import type { Hosting } from "../../session/services.ts";
import type { Pace } from "./store/placements.ts";

const COOLDOWN_SECONDS = 10;

function parseSeconds(text: string): number {
  if (/^\d*\.?\d+$/.test(text) && Number(text) <= 86_400) return Number(text);
  throw new InvalidArgumentError("It must be a number of seconds from 0 to 86,400.");
}

export function paceOptions(): Option[] {
  return [
    new Option("--cooldown <seconds>", "a player's wait between placements")
      .argParser(parseSeconds)
      .default(COOLDOWN_SECONDS),
    new Option("--place-per-address <n>", "placements from one address in each cooldown; 0 for no cap")
      .argParser(wholeNumber(0, 1e6))
      .default(500),
  ];
}

export function paceOf(hosting: Hosting | undefined): Pace {
  const { cooldown = COOLDOWN_SECONDS, placePerAddress = 0 } = hosting?.options ?? {};
  return { cooldown: Math.round(1000 * Number(cooldown)), perAddress: Number(placePerAddress) };
}
