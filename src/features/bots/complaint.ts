import { createHash } from "node:crypto";
import type { Store } from "../../db/store.ts";
import { type Picture, textPicture } from "../../ui/picture.ts";
import { numberedRows } from "../../ui/reader.ts";
import type { Complaint } from "../moderation/store/reports.ts";
import type { BotRecord } from "./store/records.ts";
import { loadProgram } from "./store/revisions.ts";

export const BOT_NOUN = "bot";
const COLUMNS = 80;

/** A report of a bot keeps its newest source, if the arcade has that. */
export async function complaintAbout(store: Store, bot: BotRecord): Promise<Complaint> {
  const complaint = { kind: BOT_NOUN, subject: bot.name, playerId: bot.ownerId };
  if (bot.revision === 0) return complaint;
  const { source: content } = await loadProgram(store, bot);
  return { ...complaint, evidence: { key: `bot ${createHash("sha256").update(content).digest("hex")}`, content } };
}

export function sourcePicture(source: string): Picture {
  return textPicture(numberedRows(source, COLUMNS));
}
