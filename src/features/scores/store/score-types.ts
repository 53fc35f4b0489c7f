/** Scores are only compared within one game and setting. */
export interface ScoreTable {
  readonly game: string;
  readonly setting: string;
  /** The name of the table's stored map, if any. */
  readonly map?: string;
}

export interface Score extends ScoreTable {
  readonly id: number;
  readonly rank: number;
  readonly name: string;
  readonly score: number;
  /** ISO 8601. */
  readonly time: string;
  /** The replay's number. All who played one game share it. */
  readonly replay: number;
}
