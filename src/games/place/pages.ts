import { MEDIA_TYPES } from "../../art/export.ts";
import { UsageFailure } from "../../base/failure.ts";
import type { PageContext, Routes } from "../../base/web.ts";
import { markup } from "../../formats/html.ts";
import { type Page, sendPage } from "../../formats/page.ts";
import { qrCodeSvg } from "../../formats/qr-code.ts";
import type { Services } from "../../session/services.ts";
import { exportCanvas, FORMATS, selectMoment } from "./exports.ts";
import { Projectors } from "./projectors.ts";

function parseStep(text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  if (/^\d{1,9}$/.test(text)) return Number(text);
  throw new UsageFailure("A step is a number of placements, such as 120.");
}

function projectorPage({ hosting }: Services): Page {
  const url = hosting?.url ?? "";
  const caption = markup`<aside>${qrCodeSvg(`${url}place`)}<p>Join in at<br><a href="place"><b>${url.replace(/^http:\/\//, "")}<wbr>place</b></a></p><p id="state"></p></aside>`;
  const body = markup`<div class="projector"><canvas></canvas>${caption}</div><script type="module" src="projector.js"></script>`;
  return { title: "Place", body, bare: true };
}

async function download(
  context: PageContext,
  { store }: Services,
  format: (typeof FORMATS)[number],
): Promise<Response> {
  const { signal, charge, stream } = context.var;
  const { canvas, step, at } = context.req.query();
  charge(format === "gif" || format === "json" ? 300 : 20);
  const moment = await selectMoment(store, {
    canvas: canvas === undefined ? undefined : Number(/^\d{1,9}$/.exec(canvas) ?? 0),
    step: parseStep(step),
    // A plus sign in a URL arrives as a space.
    at: at?.replace(/(:\d\d(?:\.\d+)?) /, "$1+"),
  });
  const body = stream(exportCanvas(store, moment, format, signal));
  return context.body(body, 200, { "content-type": MEDIA_TYPES[format] });
}

export function addPlaceRoutes(routes: Routes, services: Services): void {
  routes.get("/projector", (context) => sendPage(context, projectorPage(services)));
  routes.get("/projector.events", (context) => {
    const { signal, stream } = context.var;
    const headers = { "content-type": "text/event-stream; charset=utf-8", "x-accel-buffering": "no" };
    return context.body(stream(services.shared(Projectors).open(signal)), 200, headers);
  });
  for (const format of FORMATS) routes.get(`/place.${format}`, (context) => download(context, services, format));
}
