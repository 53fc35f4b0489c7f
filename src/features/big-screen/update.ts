// What the big screen's page is sent. The page imports this, so it imports nothing.

/** Cells side by side in one style. Each character has one column, unless it is the only one. */
export type TextRun = readonly [
  x: number,
  y: number,
  columns: number,
  text: string,
  fg: number,
  bg: number,
  bold: 0 | 1,
];

export interface EncodedPicture {
  readonly width: number;
  readonly height: number;
  /** The colour of the cells that no run covers. */
  readonly paper: number;
  readonly runs: readonly TextRun[];
}

/** The parts that have changed. A message without any only shows that the link is up. */
export interface Update {
  /** The name of the scene, for the style sheet. */
  readonly scene?: string;
  /** The HTML inside the elements with these IDs. */
  readonly head?: string;
  readonly stage?: string;
  readonly join?: string;
  /** For the stage's canvases, by their places in it. */
  readonly [picture: `picture${number}`]: EncodedPicture;
}

/** A page that has heard nothing for a few of these connects again. */
export const HEARTBEAT = 5000;
