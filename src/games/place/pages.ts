import { MEDIA_TYPES } from "../../art/export.ts";
import { imageColors } from "../../art/sheet.ts";
import { cancellable, sleep } from "../../base/abort.ts";
import type { Reply } from "../../base/reply.ts";
import { printableJson } from "../../base/text.ts";
import { formatPage, markup } from "../../formats/html.ts";
import type { PageRequest } from "../../play/game.ts";
import type { Venue } from "../../session/venue.ts";
import { exportCanvas, FORMATS, selectMoment } from "./exports.ts";
import { LiveCanvas } from "./live-canvas.ts";
import { inkOf } from "./marks.ts";
import type { ProjectorNews } from "./projector-news.ts";
import type { Scene } from "./view.ts";

const HEARTBEAT = 15_000;
const NEWS_GAP = 100;

/** A watcher who is behind gets no queue, but all that changed since the last news. */
async function* projectorNews(live: LiveCanvas, signal: AbortSignal): AsyncGenerator<string> {
  await live.view(signal);
  let [canvas, time] = [0, 0];
  for (let sent: Scene | undefined; live.scene; ) {
    const { scene } = live;
    const { width, height, id } = scene.canvas;
    const { times, glyphs, colors } = scene.moment;
    const news: ProjectorNews = { width, height, fresh: id !== canvas, cells: [] };
    for (let cell = 0; cell < times.length && scene !== sent; cell++) {
      if ((times[cell] ?? 0) >= (news.fresh ? 1 : time || 1))
        news.cells.push([cell, glyphs[cell] ?? 32, imageColors(inkOf(colors[cell] ?? 0), 0)[0]]);
    }
    [sent, canvas, time] = [scene, id, scene.moment.time];
    yield `retry: 1000\ndata: ${printableJson(news)}\n\n`;
    await sleep(NEWS_GAP, signal);
    if (live.scene !== sent) continue;
    await cancellable<void>(signal, (resolve, _reject, settled) => {
      live.changes.add(resolve, settled);
      sleep(HEARTBEAT, settled).then(resolve, () => {});
    });
  }
}

export async function placePage(
  venue: Venue,
  { path, query, signal, charge }: PageRequest,
): Promise<Reply | undefined> {
  if (path === "projector") {
    const caption = markup`<p>Join in at <b>${venue.hosting?.url ?? ""}place</b> <span id="state"></span></p>`;
    return {
      type: "text/html",
      body: formatPage(
        "Place",
        markup`<div class="projector"><canvas></canvas>${caption}</div><script type="module" src="projector.js"></script>`,
      ),
    };
  }
  if (path === "projector.events") {
    return {
      type: "text/event-stream",
      headers: { "x-accel-buffering": "no" },
      body: projectorNews(venue.shared(LiveCanvas), signal),
    };
  }
  const format = FORMATS.find((one) => path === `place.${one}`);
  if (!format) return undefined;
  charge(format === "gif" || format === "json" ? 300 : 20);
  const canvas = query.has("canvas") ? Number(/^\d{1,9}$/.exec(query.get("canvas") ?? "") ?? 0) : undefined;
  // A plus sign in an address arrives as a space.
  const moment = await selectMoment(venue.store, { canvas, at: query.get("at")?.replace(/(:\d\d(?:\.\d+)?) /, "$1+") });
  return { type: MEDIA_TYPES[format], body: exportCanvas(venue.store, moment, format, signal) };
}
