// Getting a starter and handing in a file, without a command.

import { parse } from "node:path";
import { Readable } from "node:stream";
import { readExample } from "../../base/assets.ts";
import { Failure } from "../../base/failure.ts";
import { quote } from "../../base/text.ts";
import type { Source } from "../../formats/text-file.ts";
import type { Program } from "../../sandbox/sandbox.ts";
import { within } from "../../session/session.ts";
import { keyName } from "../../terminal/input.ts";
import type { Handout, WebPage } from "../../terminal/web-page.ts";
import { copyScreen } from "../../ui/copy-screen.ts";
import { busyDialog, codeDialog, noticeDialog, runChoice, textDialog } from "../../ui/dialogs.ts";
import { drawDialog, drawParagraph } from "../../ui/frame.ts";
import type { ScreenMaker } from "../../ui/screen.ts";
import { newCode } from "../accounts/personal-code.ts";
import { handInFor } from "../assignments/hand-in.ts";
import type { ArcadeSession } from "../catalog/arcade-session.ts";
import { FILE_ENDINGS, languageOf, readProgram } from "../code/program-file.ts";
import { MAX_SOURCE, requireCodeAllowed } from "../code/store/sources.ts";
import { mayWrite } from "../commands/export.ts";
import type { BotEntry } from "./hand-in.ts";
import { STARTER_FILES, starterPath } from "./route.ts";
import { sshLine, submitLine } from "./ssh-lines.ts";
import { checkBotName, requireName } from "./store/ownership.ts";
import type { BotRecord } from "./store/records.ts";

const STARTERS = [
  ["python", "Python"],
  ["javascript", "JavaScript"],
  ["server", "A server for your own machine"],
] as const;

export function downloadOf({ services }: ArcadeSession, file: string, path: string): Handout {
  return { kind: "download", file, path, url: `${services.hosting?.url ?? ""}${path}` };
}

export function offerStarters(session: ArcadeSession, game: BotEntry): Promise<unknown> {
  const { principal, screens, services } = session;
  const title = `A starter for ${game.title}`;
  const about = "A starter is a small bot that already plays. Change its move in any editor, and hand the file in.";
  if (!principal.limited) {
    const save = async (kind: keyof typeof STARTER_FILES): Promise<void> => {
      const file = STARTER_FILES[kind];
      if (!(await mayWrite(session, file))) return;
      await principal.requireFiles().save(file, [readExample(game.bots.starters[kind])], true);
      screens.notify(`Saved ${principal.requireFiles().absolute(file)}`);
    };
    const choices = STARTERS.map(([kind, label]) => [label, () => save(kind)] as const);
    return runChoice(screens, title, [about], choices);
  }
  if (screens.terminal.page) {
    const handouts = STARTERS.map(([kind]) => downloadOf(session, STARTER_FILES[kind], starterPath(game.id, kind)));
    const files = STARTERS.map(([kind, label]) => `${label}: ${STARTER_FILES[kind]}`);
    return screens.show((view) => ({ ...noticeDialog(title, about, ...files)(view), handouts }));
  }
  const web = services.hosting?.url;
  const ways = STARTERS.flatMap(([kind, label]) => {
    const command = `bot starter --game ${game.id}${kind === "server" ? "" : ` --language ${kind}`}`;
    const link = web ? [web + starterPath(game.id, kind)] : [];
    return ["", label, `${sshLine(services)} ${command} > ${STARTER_FILES[kind]}`, ...link];
  });
  return screens.show(copyScreen(title, [about, ...ways]));
}

async function programIn(file: Source, name = file.name): Promise<Program> {
  const language = languageOf(name);
  if (!language)
    throw new Failure(`${quote(name)} does not end in ${FILE_ENDINGS.join(", ")}, as a file of code must.`);
  return readProgram(file, language);
}

/** A browser opens its dialog for files only from a real button, which is the handout. */
function uploadScreen(page: WebPage, title: string, words: string): ScreenMaker<Source | undefined> {
  return (view) => {
    page.files.add(({ name, bytes }) => view.close({ name, chunks: Readable.from([Buffer.from(bytes)]) }), view.signal);
    return {
      mouse: "clicks",
      hints: [["Esc", "back"]],
      handouts: [{ kind: "upload", endings: FILE_ENDINGS, limit: MAX_SOURCE }],
      input: (input) => void (keyName(input) === "escape" && view.close(undefined)),
      draw(pane, theme) {
        const inside = drawDialog(pane, theme, title, Math.min(48, pane.width - 6), 5);
        drawParagraph(inside, 0, words, { fg: theme.text });
      },
    };
  };
}

interface Chosen {
  readonly file: string;
  readonly program: Program;
}

const BOT_REQUEST: { readonly words: string; readonly suggestion: string } = {
  words:
    "Choose your bot's file, in Python, JavaScript or TypeScript, with the button on this page. The arcade tries one move with it first.",
  suggestion: STARTER_FILES.python,
};

export async function chooseFile(
  { principal, screens }: ArcadeSession,
  title: string,
  { words, suggestion } = BOT_REQUEST,
): Promise<Chosen | undefined> {
  const { page } = screens.terminal;
  if (page) {
    const source = await screens.show(uploadScreen(page, title, words));
    return source && { file: source.name, program: await programIn(source) };
  }
  const accept = async (file: string): Promise<Chosen> => ({
    file,
    program: await programIn(await principal.requireFiles().open(file), file),
  });
  return screens.show(textDialog({ title, prompt: "Its file:", value: suggestion, limit: 1000, accept }));
}

function askForName(session: ArcadeSession, game: BotEntry, value: string): Promise<string | undefined> {
  const accept = async (text: string): Promise<string> => {
    const name = checkBotName(text, game.bots.builtIn);
    await session.services.store.read((database) => requireName(database, session.principal.id, name, game.id));
    return name;
  };
  const prompt = "Its name, which all can see. That of one of your bots makes its next revision.";
  return session.screens.show(textDialog({ title: "Name your bot", prompt, value, accept }));
}

/** Shows a text while the work runs. Esc cuts it short. */
export function whileBusy<Result>(
  session: ArcadeSession,
  text: string,
  work: (session: ArcadeSession) => Promise<Result>,
): Promise<Result | undefined> {
  const scope = new AbortController();
  const quiet = { ...within(session, scope), console: session.console.transcript() };
  return session.screens.show(busyDialog(text, () => work(quiet))).finally(() => scope.abort());
}

interface HandInTarget {
  /** The bot whose next revision it is. Otherwise the player is asked, with the `suggestion`. */
  readonly name?: string;
  readonly suggestion?: string;
  readonly event?: string;
  readonly assignment?: string;
}

/** Returns the bot, if one was handed in. After a refusal it asks for the file again. Over SSH, it can only show the command. */
export async function handInDialog(
  session: ArcadeSession,
  game: BotEntry,
  { name: known, suggestion: usual, event, assignment }: HandInTarget = {},
): Promise<BotRecord | undefined> {
  const { principal, screens, services } = session;
  const title = known ? `The next revision of ${known}` : `Hand in a bot for ${game.title}`;
  await services.store.read(requireCodeAllowed);
  if (principal.limited && !screens.terminal.page) {
    const line = submitLine(services, { name: known ?? usual ?? "NAME", game: game.id, event, assignment });
    const note = `Type this on your own machine, where the file is${known || usual ? "" : ", with a name in place of NAME"}:`;
    await screens.show(copyScreen(title, [note, line]));
    return undefined;
  }
  let name = known ?? usual;
  let bot: BotRecord | undefined;
  for (let asking = true; asking && !bot; )
    await screens.attempt(async () => {
      const chosen = await chooseFile(session, title);
      asking = chosen !== undefined;
      if (!chosen) return;
      const stem = parse(chosen.file).name;
      const suggestion = ["bot", "main"].includes(stem) ? "" : stem;
      const wanted = known ?? (await askForName(session, game, name ?? suggestion));
      if (wanted === undefined) return;
      name = wanted;
      bot = await whileBusy(session, `Trying ${wanted}…`, (busy) =>
        handInFor(busy, game, wanted, chosen.program, assignment),
      );
    });
  if (!bot) return undefined;
  if ((await principal.player()).guest) await screens.show(codeDialog("This bot is yours", await newCode(session)));
  screens.notify(`Revision ${bot.revision} of ${bot.name} is ${assignment ? "handed in" : "on the ladder"}.`);
  return bot;
}
