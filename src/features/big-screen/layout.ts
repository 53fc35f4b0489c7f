// The frame around the stage: the heading and the join panel.

import { formatClock } from "../../base/numbers.ts";
import { formatRoute } from "../../base/route.ts";
import { type Markup, markup } from "../../formats/html.ts";
import { qrCodeSvg } from "../../formats/qr-code.ts";
import type { Services } from "../../session/services.ts";
import { roundName } from "../events/labels.ts";
import { eventRoute } from "../events/route.ts";
import { closedBecause } from "../events/store/entrants.ts";
import type { EventState } from "../events/store/state.ts";
import { WORKSHOP } from "../workshop/route.ts";
import type { SlideContent } from "./slide.ts";

function progress({ event, thisRound, timeLeft: left, awaitsPlayers }: EventState): Markup {
  const figure = (label: string, value: string): Markup => markup`<small>${label}</small><b>${value}</b>`;
  if (event.status === "open" || event.status === "over") return markup``;
  const clock = formatClock((left ?? 0) + 999);
  if (event.status === "paused") return figure("Paused", left === undefined ? "" : clock);
  if (event.format === "scores") return figure("Time left", clock);
  if (awaitsPlayers) return figure("Waiting for players", roundName(event, event.round + 1).replace(" of ", "/"));
  if (left !== undefined) return figure(`${roundName(event, event.round + 1)} in`, clock);
  const games = thisRound.filter(({ entrants }) => entrants.length > 1);
  const played = games.filter(({ points }) => points).length;
  return figure(`${played} of ${games.length} played`, roundName(event, event.round).replace(" of ", "/"));
}

function shortAddress(url: string): string {
  return url.replace(/^http:\/\/|\/$/g, "");
}

function workshopSign({ hosting, settings }: Services): Markup | string {
  if (!hosting?.url || settings.current.code === "off") return "";
  return markup`<div class="workshop"><small>Write a bot or a game</small><b>${shortAddress(hosting.url + WORKSHOP)}</b></div>`;
}

export function heading(services: Services, state: EventState | undefined): Markup {
  const { title } = services.settings.current;
  if (!state) return markup`<div><h1><bdi>${title}</bdi></h1></div>${workshopSign(services)}`;
  return markup`<div><p><bdi>${title}</bdi> · ${state.event.title}</p><h1><bdi>${state.event.name}</bdi></h1></div>
<div class="progress">${progress(state)}</div>`;
}

export function stage({ name, title, note = "", body }: SlideContent): Markup {
  const caption = title && markup`<h2>${title}<small>${note}</small></h2>`;
  return markup`${caption}<div class="scene" data-key="${name} ${note}">${body}</div>`;
}

interface JoinDetails {
  readonly url: string;
  readonly ssh: string;
  /** The event that the QR code leads to. */
  readonly event: string | undefined;
  readonly locked: boolean;
  /** Only if the host wants it shown. */
  readonly joinCode: string | undefined;
}

export function joinDetails({ hosting, events }: Services, featured: EventState | undefined): JoinDetails {
  const { joinCode, showJoinCode } = hosting?.options ?? {};
  const open = [featured ?? [], events.current].flat().find(({ event }) => !closedBecause(event));
  return {
    url: hosting?.url ?? "",
    ssh: hosting?.ssh ?? "",
    event: open?.event.name,
    locked: joinCode !== undefined,
    joinCode: showJoinCode && typeof joinCode === "string" ? joinCode : undefined,
  };
}

export function joinPanel({ url, ssh, event, locked, joinCode }: JoinDetails): Markup {
  const route = event === undefined ? "" : formatRoute(eventRoute(event));
  const code = joinCode === undefined ? "" : `${route ? "&" : "?"}code=${encodeURIComponent(joinCode)}`;
  const way = (label: string, text: string): Markup | string =>
    text && markup`<div><dt>${label}</dt><dd>${text}</dd></div>`;
  return markup`${qrCodeSvg(url + route + code)}<div><h2>${event === undefined ? "Scan to play" : "Scan to join"}</h2><dl>
${way("Browser", shortAddress(url))}${way("Terminal", ssh)}
${way("Join code", joinCode ?? (locked ? "Ask your host" : ""))}</dl></div>`;
}
