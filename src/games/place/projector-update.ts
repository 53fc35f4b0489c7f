/** An event for the projector's page. */
export interface ProjectorUpdate {
  readonly width: number;
  readonly height: number;
  /** Whether `cells` is the whole canvas, and not only the changes. */
  readonly fresh: boolean;
  readonly cells: [index: number, codePoint: number, rgb: number][];
}
