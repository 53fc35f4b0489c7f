/** Bracketed paste lets a game tell pasted text from typing. */
export const PASTE_ON = "\x1b[?2004h";
export const PASTE_OFF = "\x1b[?2004l";

/** Reports presses, drags and moves, in the form that works past column 223. */
export const MOUSE_ON = "\x1b[?1003h\x1b[?1006h";
export const MOUSE_OFF = "\x1b[?1003l\x1b[?1006l";

/** The alternate screen, without cursor or line wrapping. */
export const ENTER_SCREEN = `\x1b[?1049h\x1b[?25l\x1b[?7l${PASTE_ON}`;
export const LEAVE_SCREEN = `\x1b[0m${MOUSE_OFF}${PASTE_OFF}\x1b[?7h\x1b[?25h\x1b[?1049l`;

export const BELL = "\x07";
export const STATUS_QUERY = "\x1b[5n";
