import { MEDIA_TYPES } from "../../art/export.ts";
import { UsageFailure } from "../../base/failure.ts";
import type { Reply } from "../../base/reply.ts";
import { formatPage, markup } from "../../formats/html.ts";
import type { PageRequest } from "../../play/game.ts";
import type { Services } from "../../services/services.ts";
import { exportCanvas, FORMATS, selectMoment } from "./exports.ts";
import { Projectors } from "./projectors.ts";

function parseStep(text: string | null): number | undefined {
  if (text === null) return undefined;
  if (/^\d{1,9}$/.test(text)) return Number(text);
  throw new UsageFailure("A step is a number of placements, such as 120.");
}

export async function placePage(
  services: Services,
  { path, query, signal, charge }: PageRequest,
): Promise<Reply | undefined> {
  if (path === "projector") {
    const caption = markup`<p>Join in at <b>${services.hosting?.url ?? ""}place</b> <span id="state"></span></p>`;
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
      body: services.shared(Projectors).open(signal),
    };
  }
  const format = FORMATS.find((one) => path === `place.${one}`);
  if (!format) return undefined;
  charge(format === "gif" || format === "json" ? 300 : 20);
  const moment = await selectMoment(services.store, {
    canvas: query.has("canvas") ? Number(/^\d{1,9}$/.exec(query.get("canvas") ?? "") ?? 0) : undefined,
    step: parseStep(query.get("step")),
    // A plus sign in an address arrives as a space.
    at: query.get("at")?.replace(/(:\d\d(?:\.\d+)?) /, "$1+"),
  });
  return { type: MEDIA_TYPES[format], body: exportCanvas(services.store, moment, format, signal) };
}
