import { createHash, randomInt } from "node:crypto";
import { cancellable, onAbort } from "../../base/abort.ts";
import { Failure } from "../../base/failure.ts";
import type { Store } from "../../db/store.ts";
import type { Session } from "../../session/session.ts";
import type { KeyStanding, Visit } from "../../transports/gateway.ts";
import { refusalFor } from "../moderation/store/bans.ts";
import { mayJoin, ROSTER_ONLY } from "./admission.ts";
import { type Advice, adviceFor } from "./identity-advice.ts";
import { describeFormer, holderOfCode } from "./personal-code.ts";
import { resemblesCode } from "./store/personal-code-format.ts";
import { moveIdentity, WrongCode } from "./store/personal-codes.ts";
import { markAdmitted } from "./store/player-directory.ts";
import { identityKinds, type Player, playerNamed, playerWith, signIn } from "./store/players.ts";

const ANSWER_TIME = 120_000;
const TRIES = 3;
const MOODS = "Brave Calm Cosy Eager Fancy Happy Jolly Keen Lucky Merry Nimble Plucky Quick Sunny Witty Zesty".split(
  " ",
);
const ANIMALS = "Badger Crab Finch Fox Gecko Heron Koala Lemur Lynx Moose Newt Otter Panda Puffin Seal Yak".split(" ");

/** The hash that is stored for a player who has given this join code. Case and surrounding spaces are ignored. */
export function passFor(code: string): string {
  return createHash("sha256").update(code.trim().toLowerCase()).digest("base64url");
}

/** Reads a code and erases its line, which would otherwise reappear on exit for the computer's next user. */
async function ask(session: Session, prompt: string): Promise<string | undefined> {
  session.console.write(`${prompt}: `);
  const code = await cancellable<string | undefined>(session.signal, (resolve, reject, settled) => {
    const timer = setTimeout(() => reject(new Failure("No code was given in time.")), ANSWER_TIME);
    onAbort(settled, () => clearTimeout(timer));
    session.console.readLine(settled).then(resolve, reject);
  });
  if (code !== undefined) session.console.eraseLine(`${prompt}: ${code}`);
  return code;
}

/** Throws unless the visitor gives the join code. If they give a personal code instead, returns that code's player. */
async function checkJoinCode(
  session: Session,
  given: string | undefined,
  pass: string,
  holderOf: (code: string) => Promise<Player>,
): Promise<Player | undefined> {
  const wrong = new Failure("That is not the join code.");
  const { interactive } = session.console.terminal;
  if (given === undefined && !interactive) {
    throw new Failure(
      "This arcade has a join code; give it with ssh -o SetEnv=ARCADE_JOIN_CODE=CODE, or connect with -t to be asked.",
    );
  }
  for (let tries = 1; ; tries++) {
    const code = (tries === 1 ? given : undefined) ?? (await ask(session, "Join code")) ?? "";
    try {
      if (resemblesCode(code) && passFor(code) !== pass) return await holderOf(code);
      return await session.principal.limitGuesses(async () => {
        if (passFor(code) !== pass) throw wrong;
        return undefined;
      });
    } catch (error) {
      const mistyped = error instanceof WrongCode ? error : wrong;
      if (error !== mistyped || tries === TRIES || !interactive) throw error;
      session.console.print(session.console.fitted(mistyped.message));
    }
  }
}

async function askPersonalCode(session: Session, holderOf: (code: string) => Promise<Player>): Promise<Player> {
  if (!session.console.terminal.interactive) throw new Failure(ROSTER_ONLY);
  session.console.print(session.console.fitted("This arcade is only for those on its class list."));
  for (let tries = 1; ; tries++) {
    const code = (await ask(session, "Your personal code")) ?? "";
    try {
      return await holderOf(code);
    } catch (error) {
      if (!(error instanceof WrongCode) || tries === TRIES) throw error;
      session.console.print(session.console.fitted(error.message));
    }
  }
}

/**
 * Asks a moderator before switching player. A teacher who tries a student's card would otherwise lose the console on
 * that device.
 */
async function staysModerator(session: Session, moderator: Player, holder: Player): Promise<boolean> {
  const { console } = session;
  if (!console.terminal.interactive) return false;
  console.print(console.fitted(`You are ${moderator.name}, a moderator. That code is ${holder.name}'s.`));
  return !/^y/i.test((await ask(session, "Become them here? (y/n)")) ?? "");
}

/**
 * The SSH client can observe the result. With `secretNames` every name therefore counts as taken, so that a stranger
 * cannot probe for names.
 */
export function keyStanding(
  store: Store,
  fingerprint: string,
  name: string,
  secretNames: boolean,
): Promise<KeyStanding> {
  return store.read(async (database) => {
    if (await playerWith(database, { kind: "key", value: fingerprint })) return "known";
    if (secretNames) return resemblesCode(name) ? "new" : "name taken";
    const holder = await playerNamed(database, name);
    return holder && (await identityKinds(database, holder.id)).includes("key") ? "name taken" : "new";
  });
}

/** A login name that resembles a personal code is treated as a code, unless it is the name of this key's player. */
function personalCodeOf({ personalCode, name }: Visit, known: Player | undefined): string | undefined {
  return personalCode ?? (name !== undefined && name !== known?.name && resemblesCode(name) ? name : undefined);
}

/**
 * Checks bans, and the join code or a personal code, before it creates a player for a new visitor. Calls `advise` if
 * the visitor may have expected to be a different player.
 */
export async function admitPlayer(
  session: Session,
  visit: Visit,
  pass: string | undefined,
  advise: (advice: Advice | undefined) => void,
): Promise<Player> {
  const { identity, address, name, joinCode } = visit;
  const { store } = session.services;
  const known = identity && (await store.read((database) => playerWith(database, identity)));
  const holderOf = (code: string): Promise<Player> => holderOfCode(session, code, known);
  const checkBans = async (): Promise<void> => {
    const refusal = await refusalFor(store, known ?? (identity ? "newcomer" : "guest"), address);
    if (refusal) throw new Failure(refusal);
  };
  const code = personalCodeOf(visit, known);
  let holder = code === undefined ? undefined : await holderOf(code);
  if (holder && known?.moderator && holder.id !== known.id && (await staysModerator(session, known, holder)))
    holder = undefined;
  if (!holder) await checkBans();
  if (!(await mayJoin(store, holder ?? known))) {
    holder ??= await askPersonalCode(session, holderOf);
    if (!(await mayJoin(store, holder))) throw new Failure(ROSTER_ONLY);
  }
  const stranger = pass !== undefined && (holder ?? known)?.pass !== pass;
  if (stranger && !holder) {
    holder = await checkJoinCode(session, joinCode, pass, holderOf);
    if (!holder) await checkBans();
  }
  const player =
    holder ??
    known ??
    (await signIn(store, identity, name ?? `${MOODS[randomInt(MOODS.length)]}${ANIMALS[randomInt(ANIMALS.length)]}`));
  if (stranger) await markAdmitted(store, player.id, pass);
  const former = holder && identity && holder.id !== known?.id && (await moveIdentity(store, identity, holder.id));
  if (former) advise({ cause: `You are now ${player.name}.`, remedies: [describeFormer(former)] });
  else if (!holder && !known) advise(await adviceFor(store, visit, player));
  return player;
}
