// The memory that the bots' thread shares with its watchdog.

export const IDLE = 0;
export const RUNNING = 1;
/** The time is up, and the interpreter is asked to stop. */
export const LATE = 2;
/** It has not stopped, so V8 is told to. */
export const STOPPING = 3;
/** The state's higher bits count the calls, so that a slow watchdog cannot stop one call for the lateness of another. */
export const NEXT_CALL = 4;

export const phaseOf = (state: number): number => state & (NEXT_CALL - 1);

export const WATCH_SIZE = 16;

/** The deadline is a `cpuTime` in microseconds. */
export function viewWatch(shared: SharedArrayBuffer) {
  return {
    state: new Int32Array(shared, 0, 1),
    calls: new Int32Array(shared, 4, 1),
    deadline: new BigInt64Array(shared, 8, 1),
  };
}
