import { Missing } from "../../base/failure.ts";
import { formatRoute } from "../../base/route.ts";
import { quote } from "../../base/text.ts";
import type { Routes } from "../../base/web.ts";
import { type Markup, markup } from "../../formats/html.ts";
import { cards, sendPage } from "../../formats/page.ts";
import type { Services } from "../../session/services.ts";
import { type BotEntry, takesBots } from "../bots/hand-in.ts";
import { formatRating } from "../bots/overview.ts";
import { botPath, ladderRoute, starterPath } from "../bots/route.ts";
import { type GameEntry, listedGames } from "../catalog/game-entry.ts";
import { viewerOf } from "../hosting/page-gate.ts";
import { workshopPath } from "../workshop/route.ts";
import { type LadderRow, loadRows } from "./rows.ts";

/** The rows of each game on the page that has them all. */
const SHORT = 15;

function tableRow(row: LadderRow, viewerId: number | undefined): Markup {
  const { rank, name, bot, games, share, uncertainty } = row;
  const own = bot !== undefined && bot.ownerId === viewerId;
  const who = bot
    ? markup`<a class="name" href="${botPath(name)}"><bdi>${name}</bdi></a> <small>${own ? "★ yours" : markup`by <bdi>${bot.owner}</bdi>`}</small>`
    : markup`${name} <small>built in</small>`;
  const bar = markup`<svg class="bar" aria-hidden="true"><rect width="${Math.round(100 * share)}%" height="100%" rx="2"/></svg>`;
  return markup`<tr class="${bot ? (own ? "own" : "") : "rung"}"><td>${rank}</td><td>${who}${bar}</td>
<td title="±${uncertainty}">${formatRating(row)}</td><td>${games}</td></tr>`;
}

function ladderSection(game: BotEntry, rows: readonly LadderRow[], most: number, viewerId: number | undefined): Markup {
  const path = `ladder?game=${game.id}`;
  return markup`<section><h2><a href="${path}">${game.title}</a></h2>
<table class="ranking"><thead><tr><th>#</th><th>Bot</th><th>Rating</th><th>Games</th></tr></thead>
<tbody>${rows.slice(0, most).map((row) => tableRow(row, viewerId))}</tbody></table>
${rows.length > most ? markup`<p><a href="${path}">The whole ladder</a></p>` : ""}</section>`;
}

function invitation({ id }: BotEntry, mayHandIn: boolean): Markup {
  return markup`<section><h2>Write your own</h2>
<p>A bot is one file with a function that picks a move. <a href="${workshopPath({ for: id })}">Write it in the workshop</a>, with nothing
installed. Or take a starter, change it in any editor, and hand it in.</p>
<nav class="links"><a href="${starterPath(id, "python")}">Python</a><a href="${starterPath(id, "javascript")}">JavaScript</a>
<a href="${starterPath(id, "server")}">Server</a></nav>
<p>${mayHandIn ? markup`<a href="${formatRoute(ladderRoute(id))}">Hand in a bot</a>` : "The host has stopped the handing in of code."}</p></section>`;
}

export function addLadderRoutes(routes: Routes, services: Services, games: readonly GameEntry[]): void {
  const { store, settings } = services;
  routes.get("/ladder", async (context) => {
    const wanted = context.req.query("game") || undefined;
    const open = listedGames(games, wanted)
      .filter(takesBots)
      .filter(({ id }) => settings.isOpen(id));
    const chosen = open.find(({ id }) => id === wanted);
    if (wanted !== undefined && !chosen) throw new Missing(`There is no ladder for ${quote(wanted)}.`);
    const shown = chosen ? [chosen] : open;
    context.var.charge(shown.length);
    const viewer = await viewerOf(services, context);
    const sections: Markup[] = [];
    for (const game of shown)
      sections.push(
        ladderSection(
          game,
          await loadRows(store, game, chosen ? undefined : SHORT + 1),
          chosen ? Infinity : SHORT,
          viewer?.id,
        ),
      );
    if (chosen) sections.push(markup`<div class="stack">${invitation(chosen, settings.current.code === "on")}</div>`);
    const tab = (label: string, id?: string): Markup =>
      markup`<a href="ladder${id ? `?game=${id}` : ""}"${id === wanted ? markup` aria-current="page"` : ""}>${label}</a>`;
    const body = markup`<nav class="links">${tab("All")}${open.map(({ title, id }) => tab(title, id))}</nav>
${cards(sections, "No game that is open here takes bots.")}<p class="note">A rating with a question mark has not settled yet.</p>`;
    return sendPage(context, { title: chosen ? `${chosen.title} bot ladder` : "Bot ladder", body });
  });
}
