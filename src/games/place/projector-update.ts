/** An event for the projector's page. */
export interface ProjectorUpdate {
  readonly width: number;
  readonly height: number;
  /** Whether the cells are all there is, and not changes. */
  readonly fresh: boolean;
  readonly cells: [index: number, codePoint: number, rgb: number][];
}
