// Entering a bot that the arcade already knows in a contest.

import { Failure } from "../../base/failure.ts";
import { quote } from "../../base/text.ts";
import { copyScreen } from "../../ui/copy-screen.ts";
import { confirmDialog } from "../../ui/dialogs.ts";
import { pickDialog } from "../../ui/pick-dialog.ts";
import type { ArcadeSession } from "../catalog/arcade-session.ts";
import { addEntrants, dropEntrant } from "../events/store/entrants.ts";
import type { EventRow } from "../events/store/records.ts";
import { checkEvent } from "./enter-command.ts";
import { takesBots } from "./hand-in.ts";
import { handInDialog, offerStarters } from "./hand-in-screens.ts";
import { gameOfBot } from "./overview.ts";
import { contestLine, gameOfContest } from "./ssh-lines.ts";
import { type BotRecord, botsOf, requireAvailable } from "./store/records.ts";

export async function enterInContest(session: ArcadeSession, event: string, bot: BotRecord): Promise<void> {
  const { principal, services } = session;
  const { id } = await principal.player();
  if (bot.ownerId !== id) throw new Failure(`${quote(bot.name)} belongs to ${quote(bot.owner)}.`);
  await checkEvent(session, event, gameOfBot(session.games, bot));
  await requireAvailable(services.store, bot, id);
  await addEntrants(services.store, event, [{ id, botId: bot.id, shownName: bot.name }]);
}

export async function chooseContestBot(session: ArcadeSession, event: EventRow): Promise<void> {
  const { games, principal, screens, services } = session;
  const game = gameOfContest(games, event);
  if (!game || !takesBots(game)) throw new Failure(`This arcade has not been started with ${event.title}.`);
  const enter = async (bot: BotRecord | undefined): Promise<void> => {
    if (!bot) return;
    await enterInContest(session, event.name, bot);
    await services.events.refresh();
    screens.notify(`${bot.name} is in ${quote(event.name)}.`);
  };
  const withdraw = async ({ id, name, ownerId }: BotRecord): Promise<void> => {
    const cost = event.status === "open" ? [] : ["Its results stay, and its open games are forfeited."];
    if (!(await screens.show(confirmDialog(`Withdraw ${name}?`, cost, "Stay", "Withdraw")))) return;
    await dropEntrant(services.store, event.name, { id: ownerId, botId: id, shownName: name });
    await services.events.refresh();
  };
  const entrants = services.events.get(event.id)?.entrants ?? [];
  const explainServer = (): Promise<void> => {
    const note = "Type this on your own machine, with your bot running on port 8000 and its name in place of NAME.";
    const line = contestLine(services, games, event);
    return screens.show(copyScreen("Enter a server", [note, line], [{ kind: "text", text: line }]));
  };
  const own = (await services.store.read((database) => botsOf(database, game.id))).filter(
    ({ ownerId, online }) => ownerId === principal.id && online,
  );
  const handIn = async (): Promise<void> => enter(await handInDialog(session, game, { event: event.name }));
  const choices = [
    ...own.map((bot) =>
      entrants.some(({ botId, active }) => botId === bot.id && active)
        ? { label: `Withdraw ${bot.name}`, run: () => withdraw(bot) }
        : { label: `★ ${bot.name}`, run: () => enter(bot) },
    ),
    ...(services.settings.current.code === "on" ? [{ label: "Hand in a file", run: handIn }] : []),
    { label: "A server on your own machine", run: explainServer },
    { label: "Get a starter", run: () => offerStarters(session, game) },
  ];
  const choice = await screens.show(pickDialog("Enter a bot", choices, ({ label }) => ({ label }), "", 44));
  await choice?.run();
}
