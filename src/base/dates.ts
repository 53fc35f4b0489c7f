import { UsageFailure } from "./failure.ts";
import { quote } from "./text.ts";

/** To the minute, in UTC. */
export function formatTime(time: number | string): string {
  return new Date(time).toISOString().slice(0, 16).replace("T", " ");
}

/** A time without a zone is in the host's time zone. A day alone stands for its `usualClock`. */
export function parseTime(text: string, usualClock = "00:00"): number {
  const [, date = "", clock] =
    /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:[.,]\d+)?)?(?:Z|[+-]\d\d(?::?\d\d)?)?))?$/i.exec(text.trim()) ?? [];
  const time = Date.parse(
    `${date}T${
      clock
        ?.toUpperCase()
        .replace(",", ".")
        .replace(/[+-]\d\d$/, "$&:00") ?? usualClock
    }`,
  );
  // The 30th of February would be read as a day in March.
  if (!Number.isNaN(time) && new Date(date).toISOString().startsWith(date)) return time;
  throw new UsageFailure(`${quote(text)} is not an ISO 8601 time such as 2026-05-01T14:30:00Z.`);
}

/** A zone's name such as "Europe/Paris", or nothing if there is no such zone. */
function timeZoneNamed(name: string | undefined): string | undefined {
  try {
    return name ? new Intl.DateTimeFormat("en-GB", { timeZone: name }).resolvedOptions().timeZone : undefined;
  } catch {
    return undefined;
  }
}

/** Such as "Fri 15 Jan 2027, 17:00 CET". Without a zone's name, or with a wrong one, it is in the host's. */
export function formatZonedTime(time: number, zone?: string): string {
  const day = { weekday: "short", day: "numeric", month: "short", year: "numeric" } as const;
  const clock = { hour: "2-digit", minute: "2-digit", timeZoneName: "short" } as const;
  const text = new Date(time).toLocaleString("en-GB", { ...day, ...clock, timeZone: timeZoneNamed(zone) });
  return text.replace(/^(\w+),/, "$1");
}
