import type { Routes } from "../../base/web.ts";
import { markup } from "../../formats/html.ts";
import type { Services } from "../../session/services.ts";
import type { GameEntry } from "../catalog/game-entry.ts";
import { Feed } from "./feed.ts";

const PAGE = "/screen";
const EVENTS = "/screen.events";
export const SCREEN_PATHS = [PAGE, EVENTS];

export function addScreenRoutes(routes: Routes, services: Services, games: readonly GameEntry[]): void {
  const feed = new Feed(services, games);
  routes.get(PAGE, (context) =>
    context.html(
      markup`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>${services.settings.current.title}</title><link rel="icon" href="icon.svg"><link rel="stylesheet" href="screen.css">
<script type="module" src="screen.js"></script></head>
<body><header id="head"></header><main id="stage"></main><aside id="join"></aside><p id="link" hidden>Reconnecting…</p></body></html>
`.source,
    ),
  );
  routes.get(EVENTS, (context) => {
    const { signal, stream } = context.var;
    const headers = { "content-type": "text/event-stream; charset=utf-8", "x-accel-buffering": "no" };
    return context.body(stream(feed.open(signal)), 200, headers);
  });
}
