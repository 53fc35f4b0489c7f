import { readAsset } from "../../base/assets.ts";
import type { Routes } from "../../base/web.ts";
import { markup } from "../../formats/html.ts";
import { WORKSHOP } from "./route.ts";

/** The page has nothing of its player's. All of that comes through its session. */
export function addWorkshopRoutes(routes: Routes): void {
  const page = readAsset("web/workshop.html").toString();
  routes.get(`/${WORKSHOP}`, (context) => {
    const title = markup`${context.var.arcade.title}`.source;
    return context.html(page.replace("{{nonce}}", context.var.allowTerminal()).replaceAll("{{title}}", () => title));
  });
}
