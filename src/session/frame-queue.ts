// Each statement of the database needs a turn of the event loop. If hundreds of frames were drawn in one turn, it would get
// through only a few statements a second, so the frames of all terminals share a queue that lets other work in between.

/** Milliseconds of drawing in one turn. */
const SLICE = 1;

const waiting: (() => void)[] = [];
let scheduled = false;

function drawSome(): void {
  const end = performance.now() + SLICE;
  let left = waiting.length;
  do waiting.shift()?.();
  while (--left > 0 && performance.now() < end);
  scheduled = waiting.length > 0;
  if (scheduled) setImmediate(drawSome);
}

/** The frame must not throw. */
export function queueFrame(frame: () => void): void {
  waiting.push(frame);
  if (!scheduled) setImmediate(drawSome);
  scheduled = true;
}
