/** Bracketed paste lets a game tell pasted text from typing. */
export const PASTE_ON = "\x1b[?2004h";
export const PASTE_OFF = "\x1b[?2004l";

const MOUSE_OFF = "\x1b[?1003l\x1b[?1002l\x1b[?1000l\x1b[?1006l";

/** In rising order, so that a terminal ends in the best mode that it has. */
const ALL_MOTION = "\x1b[?1000h\x1b[?1002h\x1b[?1003h\x1b[?1006h";

/**
 * The sequence for each mouse mode, with the SGR encoding, which works past column 223. A browser reports a drag only
 * with `drags`; otherwise a drag selects text or is a swipe.
 */
export const MOUSE_MODES = {
  none: MOUSE_OFF,
  clicks: `${MOUSE_OFF}\x1b[?1000h\x1b[?1006h`,
  hover: ALL_MOTION,
  drags: ALL_MOTION,
};

export type MouseMode = keyof typeof MOUSE_MODES;

/** The alternate screen, without cursor or line wrapping. */
export const ENTER_SCREEN = `\x1b[?1049h\x1b[?25l\x1b[?7l${PASTE_ON}`;
export const LEAVE_SCREEN = `\x1b[0m${MOUSE_OFF}${PASTE_OFF}\x1b[?7h\x1b[?25h\x1b[?1049l`;

export const BELL = "\x07";
export const STATUS_QUERY = "\x1b[5n";
