import pLimit from "p-limit";
import { readAsset } from "../../base/assets.ts";
import { Failure, Missing } from "../../base/failure.ts";
import type { Routes } from "../../base/web.ts";
import { markup } from "../../formats/html.ts";
import { type CodeFault, describeCodeFault, hashOf } from "../../sandbox/sandbox.ts";
import type { Services } from "../../session/services.ts";
import type { GameEntry } from "../catalog/game-entry.ts";
import { previewOf } from "../catalog/preview.ts";
import { record } from "../gallery/film.ts";
import { WORKSHOP } from "./route.ts";
import { isSample, sampleSource } from "./samples.ts";

const FILM_HEADERS = { "content-type": "application/json", "cache-control": "private, max-age=3600" };

async function recordSample({ sandbox }: Services, sample: string): Promise<string> {
  const program = { language: "javascript", source: sampleSource(sample, sample) } as const;
  const use = { owner: WORKSHOP, fail: (fault: CodeFault) => new Failure(describeCodeFault(fault)) };
  const manifest = await sandbox.describe(program, use);
  const game = sandbox.define(manifest, { ...use, hash: hashOf(program.source), load: async () => program });
  return record({ preview: () => previewOf(game) });
}

export function addWorkshopRoutes(routes: Routes, services: Services, games: readonly GameEntry[]): void {
  // The page has nothing of its player's. All of that comes through its session.
  const page = readAsset("web/workshop.html").toString();
  routes.get(`/${WORKSHOP}`, (context) => {
    const title = markup`${context.var.arcade.title}`.source;
    return context.html(page.replace("{{nonce}}", context.var.allowTerminal()).replaceAll("{{title}}", () => title));
  });

  const films = new Map<string, Promise<string>>();
  const inTurn = pLimit(2);
  const filmRoute = (path: string, find: (id: string) => (() => Promise<string>) | undefined): void =>
    void routes.get(`/${WORKSHOP}/${path}/:id`, async (context) => {
      const id = context.req.param("id") ?? "";
      const [key, recording] = [`${path} ${id}`, find(id)];
      if (!recording) throw new Missing("There is no such preview.");
      const film = films.get(key) ?? inTurn(recording);
      films.set(key, film);
      film.catch(() => films.delete(key));
      return context.body(await film, 200, FILM_HEADERS);
    });
  filmRoute("sample", (id) => (isSample(id) ? () => recordSample(services, id) : undefined));
  filmRoute("game", (id) => {
    const game = games.find((one) => one.id === id && one.bots && !one.handedIn && services.settings.isOpen(id));
    return game && (() => record(game));
  });
}
