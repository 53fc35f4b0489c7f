import { onAbort } from "../../base/abort.ts";
import { coalesce } from "../../base/coalesce.ts";
import { cleanCode } from "../../base/codes.ts";
import { Failure } from "../../base/failure.ts";
import { Listeners } from "../../base/listeners.ts";
import { quote } from "../../base/text.ts";
import { type GameDefinition, GameFault, type Origin } from "../../runtime/definition.ts";
import { type CodeFault, describeCodeFault, type GameFile, standInFor } from "../../sandbox/sandbox.ts";
import type { Principal } from "../../session/principal.ts";
import type { Services } from "../../session/services.ts";
import { NAMES_TOPIC } from "../accounts/store/players.ts";
import type { Catalog, GameEntry } from "../catalog/game-entry.ts";
import { matchesInRoom } from "../matches/store/records.ts";
import { entryOf } from "../plugins/entry.ts";
import { isHandedIn, titleAndAuthor } from "./listing.ts";
import { type Example, storeExamples } from "./store/examples.ts";
import { type OutsideGame, outsideGames } from "./store/games.ts";
import { findRevisions, type GameRevision, loadGameProgram, revisionFor } from "./store/revisions.ts";
import { GAMES_TOPIC } from "./store/topic.ts";

const RETRY_TIME = 1000;

interface Listed {
  readonly game: OutsideGame;
  readonly newest: GameEntry;
  readonly public: GameEntry | undefined;
}

interface Follower {
  readonly games: GameEntry[];
  /** The games that this visit has given the code of a match for. */
  readonly admitted: Set<string>;
}

function replace<Item>(list: Item[], items: readonly Item[]): void {
  list.splice(0, list.length, ...items);
}

export function isAuthor({ id, limited }: Principal, { authorId, byHost }: OutsideGame): boolean {
  return id === authorId || (!limited && byHost);
}

export class LiveCatalog implements Catalog {
  readonly public: GameEntry[];
  readonly all: GameEntry[];
  readonly changes = new Listeners();
  /** The built-in games and the plugins. */
  readonly #fixed: GameEntry[];
  #listed: readonly Listed[] = [];
  /** The entries of the listed revisions, by their rows and whether they are drafts. */
  #entries = new Map<string, GameEntry>();
  readonly #followers = new Map<Principal, Follower>();
  #started: Promise<void> | undefined;
  /** The reading that the last announcement began. */
  #following: Promise<void> | undefined;

  constructor(
    readonly services: Services,
    builtIn: readonly GameEntry[],
    readonly examples: () => readonly Example[],
  ) {
    this.#fixed = [...builtIn];
    this.public = [...builtIn];
    this.all = [...builtIn];
  }

  start(): Promise<void> {
    const { store, closed } = this.services;
    const follow = (): void => {
      this.#following = this.#read();
      this.#following.catch(() => closed.aborted || setTimeout(follow, RETRY_TIME).unref());
    };
    if (!this.#started) {
      store.bus.subscribe(GAMES_TOPIC, follow, closed);
      store.bus.subscribe(NAMES_TOPIC, () => this.#listed.length > 0 && follow(), closed);
    }
    this.#following ??= this.#read();
    this.#started ??= this.#following.then(() => this.#addExamples()).catch(follow);
    return this.#started;
  }

  async #addExamples(): Promise<void> {
    const { store } = this.services;
    const listed = this.#listed.filter(({ game }) => game.authorId === null);
    const unlisted = this.examples().filter(
      ({ hash }) => !listed.some(({ newest }) => newest.handedIn?.revision.hash === hash),
    );
    // A database that cannot be written to still lists its games.
    if (unlisted.length > 0) await storeExamples(store, unlisted).then(this.#read, store.logFault);
  }

  /** Every command comes here, so it reads nothing if it can be sure that no change was announced. */
  async refresh(): Promise<void> {
    if (this.#following && (await this.services.store.bus.catchUp())) await this.#following.catch(this.#read);
    else await this.#read();
  }

  readonly #read = coalesce(async () => {
    const entries = new Map<string, GameEntry>();
    const listed = await this.services.store.read(async (database) => {
      const entryOf = async (game: OutsideGame, id: number): Promise<GameEntry | undefined> => {
        const draft = id !== game.public;
        const known = this.#entries.get(`${id} ${draft}`);
        const [revision] = known?.handedIn
          ? [known.handedIn.revision]
          : await findRevisions(database, (query) => query.where("id", "=", id));
        if (!revision) return undefined;
        const entry = { ...(known ?? this.#entryFor(revision, draft)), handedIn: { ...game, revision } };
        entries.set(`${id} ${draft}`, entry);
        return entry;
      };
      const found: Listed[] = [];
      for (const game of await outsideGames(database)) {
        const newest = await entryOf(game, game.newest);
        const shown = game.public === game.newest ? newest : game.public && (await entryOf(game, game.public));
        if (newest) found.push({ game, newest, public: shown || undefined });
      }
      return found;
    });
    const same =
      JSON.stringify(listed.map(({ game }) => game)) === JSON.stringify(this.#listed.map(({ game }) => game));
    if (same) return;
    this.#entries = entries;
    this.#listed = listed;
    this.#update();
  });

  follow(principal: Principal, signal: AbortSignal): readonly GameEntry[] {
    const follower = { games: [], admitted: new Set<string>() };
    this.#followers.set(principal, follower);
    this.#updateFor(principal);
    principal.changes.add(() => this.#updateFor(principal), signal);
    onAbort(signal, () => this.#followers.delete(principal));
    return follower.games;
  }

  async admit(principal: Principal, id: string, code?: string): Promise<void> {
    if (this.#fixed.some((game) => game.id === id)) return;
    await this.start();
    // It may have been handed in a moment ago, in another process.
    await this.refresh();
    const listed = this.#listed.find(({ game }) => game.id === id);
    const follower = this.#followers.get(principal);
    if (!code || !listed?.newest.draft || listed.game.status === "hidden" || follower?.games.includes(listed.newest))
      return;
    const find = async (): Promise<unknown> => {
      const [match] = await matchesInRoom(this.services.store, id, cleanCode(code));
      if (!match && !listed.public) throw new Failure(`No match has the code ${quote(code)}.`);
      return match && match.source !== listed.public?.definitions[0]?.source;
    };
    if (!(await principal.limitGuesses(find))) return;
    follower?.admitted.add(id);
    this.#updateFor(principal);
  }

  entryFor(revision: GameRevision, use?: Partial<GameFile>): GameEntry {
    return this.#entryFor(revision, !revision.cleared, use);
  }

  addPlugin(entry: GameEntry): void {
    this.#fixed.push(entry);
    this.#update();
  }

  /** A draft leads to any other revision of its game, and a public entry only to those that everybody may see. */
  #entryFor(first: GameRevision, draft: boolean, use?: Partial<GameFile>): GameEntry {
    const { store, sandbox } = this.services;
    const { title: own, tagline } = standInFor(first.manifest);
    // A player's own Snake must not pass for the arcade's, in a table of scores or anywhere else.
    const isTaken = first.revision > 0 && this.#fixed.some(({ title }) => title.toLowerCase() === own.toLowerCase());
    const title = isTaken ? `${own} (${first.game})` : own;
    // Whoever can open a game can read its source, so they may as well read why it failed.
    const fail = (fault: CodeFault): GameFault =>
      new GameFault(`The game ${title} failed in ${fault.step}: ${describeCodeFault(fault)}.`);
    const revise = async (origin: Origin): Promise<GameDefinition> => {
      const revision = await store.read((database) => revisionFor(database, first.game, origin, !draft));
      if (revision) return define(revision);
      throw new GameFault(
        `That needs a file of version ${origin.version} of ${title} that this arcade does not have, or does not show.`,
      );
    };
    const define = (revision: GameRevision): GameDefinition => {
      const load = () => loadGameProgram(store, revision);
      return {
        ...sandbox.define(revision.manifest, { hash: revision.hash, load, owner: first.game, fail, ...use }),
        ...(isTaken && { title }),
        revise,
      };
    };
    return { ...entryOf(define(first), tagline, () => this.#creditOf(first)), draft };
  }

  #creditOf({ game: id, revision }: GameRevision): string {
    const game = revision > 0 && this.#listed.find(({ game }) => game.id === id)?.game;
    if (!game) return "";
    const original = this.public.filter(isHandedIn).find((one) => one.id === game.remixOf);
    return `by ${game.author}${original ? `, a remix of ${titleAndAuthor(original)}` : ""}`;
  }

  /** A plugin hides a handed-in game that has its ID. */
  #with(choose: (listed: Listed) => GameEntry | undefined): GameEntry[] {
    const free = this.#listed.filter(({ game }) => !this.#fixed.some(({ id }) => id === game.id));
    return [...this.#fixed, ...free.flatMap((listed) => choose(listed) ?? [])];
  }

  #update(): void {
    replace(
      this.public,
      this.#with((listed) => listed.public),
    );
    replace(
      this.all,
      this.#with((listed) => listed.newest),
    );
    this.services.settings.handedIn = new Set(this.all.filter(isHandedIn).map(({ id }) => id));
    for (const principal of this.#followers.keys()) this.#updateFor(principal);
    this.changes.emit();
  }

  /** An author and their guests get the newest revision. So does a moderator, where there is no public one. */
  #updateFor(principal: Principal): void {
    const follower = this.#followers.get(principal);
    const choose = ({ game, newest, public: shown }: Listed): GameEntry | undefined => {
      const admitted = game.status !== "hidden" && follower?.admitted.has(game.id);
      if (isAuthor(principal, game) || game.guests.includes(principal.id) || admitted) return newest;
      return shown ?? (principal.moderates ? newest : undefined);
    };
    if (follower) replace(follower.games, this.#with(choose));
  }
}
