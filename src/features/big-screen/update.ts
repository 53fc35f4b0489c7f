// The messages to the big screen's page. The browser imports this file, so it must import nothing.

/** Adjacent cells in one style. Each character is one column wide, unless the run has only that character. */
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

/** The fields that have changed. A message without fields is a heartbeat. */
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

/** The interval between heartbeats. A page reconnects after missing a few. */
export const HEARTBEAT = 5000;
