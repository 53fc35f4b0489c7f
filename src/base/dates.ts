/** To the minute, in UTC. */
export function formatTime(time: number | string): string {
  return new Date(time).toISOString().slice(0, 16).replace("T", " ");
}
