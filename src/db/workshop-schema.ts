import type { Language } from "./bot-schema.ts";

export interface WorkshopSchema {
  code_drafts: {
    /** Random, and chosen by the page. */
    id: string;
    player_id: number;
    name: string;
    /** What a bot plays. A game has none. */
    game: string | null;
    language: Language;
    /** The editor that saved it last, and the number of that editor's change. */
    writer: string;
    edit: number;
    /** Of the source, which `data` has packed. */
    hash: string;
    size: number;
    changed_at: number;
    data: Uint8Array;
  };
  /** A player's only browser has signed in as the heir, who may or may not be the same person. `accepted` is 0 or 1. */
  draft_offers: { player_id: number; heir_id: number; accepted: number };
}
