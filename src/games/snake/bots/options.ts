import type { SoloOptions } from "../choice.ts";

export interface BotOptions extends SoloOptions {
  readonly bot?: readonly string[];
  readonly timeout?: number;
  readonly games?: number;
  readonly json?: boolean;
}
