// What the editor completes, and its help lists.

import { readAsset } from "../../base/assets.ts";
import type { BotSupport } from "../bots/bot-support.ts";
import type { Term } from "./protocol.ts";

const INTERFACE = /^export interface (\w+)[^{]*\{\n([\s\S]*?)^\}/gm;
const MEMBER = /(?:^ {2}\/\*\*((?:(?!\*\/)[\s\S])*)\*\/\n)?^ {2}(?:readonly )?(\w+)\??([(<:].*);$/gm;
const COLORS = /^export type Color =([^;]*);/m;

/** The members of the published API, read from its own declarations. */
export function gameTerms(): Term[] {
  const api = readAsset("api/game.d.mts").toString();
  const members = [...api.matchAll(INTERFACE)].flatMap(([, owner = "", body = ""]) =>
    [...body.matchAll(MEMBER)].map(([, comment = "", name = "", type = ""]) => ({
      owner,
      name,
      signature: type.replaceAll("readonly ", ""),
      about: comment.replace(/\s*\n\s*\*?\s*/g, " ").trim(),
    })),
  );
  const colors = COLORS.exec(api)?.[1]?.match(/\w+/g) ?? [];
  return [...members, ...colors.map((name) => ({ owner: "Color", name, signature: "", about: "" }))];
}

/** The fields of the state that a bot gets. */
export function botTerms({ guide }: BotSupport): Term[] {
  return Object.entries(guide.state).map(([path, about]) => {
    const [name = "", owner = "state"] = path.split(".").reverse();
    return { owner, name, signature: "", about };
  });
}
