// What a cell of the field shows, as a byte that is the same for every viewer.
import { HEADINGS, type Heading } from "../field.ts";
import { SEATS } from "./rules.ts";

export const EMPTY = 0;
export const BRICK = 1;
export const FRUIT = 2;
/** Where a snake has just crashed. */
export const WRECK = 3;

/** A snake's pixels count up from here, in a range for each seat. The low bits say which part it is. */
const RANGE = 16;
const SOFT = 8;
const HEAD = 4;
/**
 * At the smallest scale, a snake's ends are brought up to date in blocks of two by two, which saves a fifth of the bytes.
 * A neck is the piece behind a head in the same block, and looks like the head. A trail is the free cell that a tail has
 * just left for another in the same block, and looks like the body. So a head is never late, and no danger is hidden.
 */
const PARTS = { body: 0, neck: 1, trail: 2 };
export const PIXEL_KINDS = RANGE * (SEATS + 1);

/** A soft snake is still protected. A head is given by its heading. */
export function snakePixel(seat: number, soft = false, part: Heading | keyof typeof PARTS = "body"): number {
  const low = part === "body" || part === "neck" || part === "trail" ? PARTS[part] : HEAD + HEADINGS.indexOf(part);
  return RANGE * (seat + 1) + (soft ? SOFT : 0) + low;
}

export const isNeck = (pixel: number): boolean => pixel >= RANGE && pixel % SOFT === PARTS.neck;
export const isTrail = (pixel: number): boolean => pixel >= RANGE && pixel % SOFT === PARTS.trail;
export const isSnake = (pixel: number): boolean => pixel >= RANGE;
export const isSoft = (pixel: number): boolean => (pixel & SOFT) !== 0;
export const isHead = (pixel: number): boolean => (pixel & HEAD) !== 0;
export const seatOf = (pixel: number): number => Math.floor(pixel / RANGE) - 1;
export const headingOf = (pixel: number): Heading => HEADINGS[pixel % HEAD] as Heading;
