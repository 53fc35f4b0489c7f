// A draft as both the server and the page see it.

import type { Language } from "../../../db/bot-schema.ts";

export const MAX_DRAFT_NAME = 60;

export interface DraftContent {
  readonly name: string;
  /** What a bot plays. A game has none. */
  readonly game: string | null;
  readonly language: Language;
  readonly source: string;
}

/** Names one version of a draft. Each opening of it in an editor is a new writer, which counts its changes. */
export interface Stamp {
  readonly writer: string;
  readonly edit: number;
}

export interface DraftSummary extends Omit<DraftContent, "source">, Stamp {
  readonly id: string;
  readonly time: number;
}

export type Draft = DraftSummary & DraftContent;

export interface DraftChange extends DraftContent, Stamp {
  readonly id: string;
  /** The stored version that the writer last saw. A new draft has none. */
  readonly base: Stamp | null;
}

/** Where a change is stored. After a conflict, the ID is that of a copy. */
export interface Saved extends Stamp {
  readonly id: string;
}

export function isSameStamp(one: Stamp, other: Stamp | null): boolean {
  return one.writer === other?.writer && one.edit === other.edit;
}
