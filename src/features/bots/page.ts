// A bot's page, and the downloads of starters and sources.

import { readExample } from "../../base/assets.ts";
import { Missing, UsageFailure } from "../../base/failure.ts";
import { formatRoute } from "../../base/route.ts";
import { quote } from "../../base/text.ts";
import type { PageContext, Routes } from "../../base/web.ts";
import { type Markup, markup } from "../../formats/html.ts";
import { cards, sendPage } from "../../formats/page.ts";
import type { Services } from "../../session/services.ts";
import type { GameEntry } from "../catalog/game-entry.ts";
import { viewerOf } from "../hosting/page-gate.ts";
import { refusalFor } from "../moderation/store/bans.ts";
import { listSection, ratingChart, replayLink } from "../profiles/page.ts";
import { workshopPath } from "../workshop/route.ts";
import { takesBots } from "./hand-in.ts";
import {
  describeBot,
  describePlace,
  describeResults,
  faultSentence,
  gameOfBot,
  loadOverview,
  type Overview,
  sourceFile,
} from "./overview.ts";
import { botRoute, STARTER_FILES, sourcePath } from "./route.ts";
import type { PlayedGame } from "./store/games.ts";
import { type BotReader, type BotRecord, botNamed, mayRead } from "./store/records.ts";
import { loadProgram } from "./store/revisions.ts";

/** A page's cost against the rate limit. */
const COST = 4;
const NOBODY: BotReader = { id: 0, moderates: false };

export async function readerOf(services: Services, context: PageContext): Promise<BotReader> {
  const viewer = await viewerOf(services, context);
  if (!viewer || (await refusalFor(services.store, viewer, context.var.address))) return NOBODY;
  return { id: viewer.id, moderates: viewer.moderator };
}

async function namedBot({ store }: Services, context: PageContext): Promise<BotRecord> {
  const name = context.req.query("name") ?? "";
  const bot = await botNamed(store, name);
  if (!bot) throw new Missing(`There is no bot ${quote(name)}; the ladder has them all.`);
  return bot;
}

function gameRow(game: string, { opponents, result, fault, revision, replay }: PlayedGame): (string | Markup)[] {
  const against = opponents.join(", ");
  return [
    markup`<bdi>${against}</bdi>${fault ? markup`<p class="fault">${faultSentence(fault)}</p>` : ""}`,
    markup`<span class="${result}">${result}</span>`,
    String(revision ?? ""),
    replay === null ? "" : replayLink(game, replay, `the game against ${against}`),
  ];
}

function botBody(overview: Overview, own: boolean): Markup {
  const { bot, game, readable, history, revisions, games } = overview;
  const rating = markup`<section><h2>Rating</h2><p><b>${describePlace(overview)}</b></p>
${history.length > 1 ? ratingChart(history) : ""}<p><small>${describeResults(overview)}</small></p></section>`;
  const revisionRows = revisions.map(({ revision, language, time, rating }) => [
    readable
      ? markup`${revision} <a href="${sourcePath(bot.name, revision)}">${sourceFile(bot.name, language)}</a>`
      : markup`${revision} <small>${language}</small>`,
    markup`<time>${new Date(time).toISOString().slice(0, 10)}</time>`,
    String(rating ?? ""),
  ]);
  const sections = [
    markup`<div class="stack">${rating}${listSection("Revisions", ["Revision", "Date", "Rating"], revisionRows)}</div>`,
    ...listSection(
      "Latest games",
      ["Against", "Result", "Rev.", ""],
      games.map((played) => gameRow(game.id, played)),
    ),
  ];
  const workshop =
    own && bot.revision > 0
      ? markup`<a href="${workshopPath({ bot: bot.name })}">Change it in the workshop</a>`
      : markup`<a href="${workshopPath({ for: game.id })}">Write your own in the workshop</a>`;
  return markup`<p>${describeBot(overview)}</p>
<nav class="links"><a href="${formatRoute(botRoute(bot.id))}">Open in the arcade</a><a href="ladder?game=${game.id}">Its ladder</a>${workshop}</nav>
${cards(sections, "")}`;
}

export function sendFile(context: PageContext, name: string, text: string): Response {
  return context.body(text, 200, {
    "content-type": "text/plain; charset=utf-8",
    "content-disposition": `attachment; filename*=UTF-8''${encodeURIComponent(name)}`,
  });
}

export function addBotRoutes(routes: Routes, services: Services, games: readonly GameEntry[]): void {
  const { store, settings } = services;
  const open = (): GameEntry[] => games.filter(({ id }) => settings.isOpen(id));
  routes.get("/bot", async (context) => {
    context.var.charge(COST);
    const bot = await namedBot(services, context);
    const reader = await readerOf(services, context);
    const overview = await loadOverview(store, gameOfBot(open(), bot), bot, reader);
    return sendPage(context, { title: bot.name, body: botBody(overview, reader.id === bot.ownerId) });
  });
  routes.get("/bot/source", async (context) => {
    context.var.charge(COST);
    const bot = await namedBot(services, context);
    if (!mayRead(await readerOf(services, context), bot))
      throw new Missing(`The code of ${quote(bot.name)} is only for its owner and the moderators.`);
    const { revision = String(bot.revision) } = context.req.query();
    if (!/^\d{1,7}$/.test(revision)) throw new UsageFailure("The revision is a number from 1.");
    const { source, language } = await loadProgram(store, { ...bot, revision: Number(revision) });
    return sendFile(context, sourceFile(bot.name, language), source);
  });
  routes.get("/bot/starter", (context) => {
    const { game: id = "", language = "python" } = context.req.query();
    const game = open().find((one) => one.id === id);
    if (!game || !takesBots(game)) throw new Missing(`There is no starter for ${quote(id)}.`);
    if (language !== "python" && language !== "javascript" && language !== "server")
      throw new UsageFailure("The language is python, javascript or server.");
    return sendFile(context, STARTER_FILES[language], readExample(game.bots.starters[language]));
  });
}
