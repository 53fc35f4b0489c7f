// Each database statement needs a turn of the event loop. Drawing hundreds of frames in one turn would leave the
// database only a few statements a second, so all terminals share one frame queue that yields between time slices.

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
