// Who the player is, on a computer that others may use too.

import type { Desk } from "../../src/features/workshop/protocol.ts";
import { button, field, make, openDialog, paragraph, row } from "./elements.ts";
import type { Link } from "./link.ts";

function tell(title: string, lines: readonly string[]): Promise<unknown> {
  const dialog = openDialog(title);
  dialog.show(...lines.map((line) => paragraph(line)), row(button("OK", dialog.close, "primary")));
  return dialog.closed;
}

interface Account {
  /** Rejects while something typed here has not reached the arcade. */
  saveAll(): Promise<void>;
  signIn(code: string): Promise<readonly string[]>;
}

export function showAccount(link: Link, { name, guest, hasCode }: Desk["player"], account: Account): void {
  const dialog = openDialog(`You are ${name}`);
  const newCode = async (): Promise<unknown> => {
    const lines = await link.call("newCode", {});
    dialog.close();
    return tell("Your personal code", lines);
  };
  const signIn = async (code: string): Promise<void> => {
    const lines = await account.signIn(code);
    dialog.close();
    if (lines.length > 1) void tell("Signed in", lines);
  };
  const signOut = async (): Promise<void> => {
    await account.saveAll();
    if (!hasCode) await newCode();
    await link.call("signOut", {});
  };
  const keeping = hasCode
    ? "Your drafts are kept in the arcade. Sign in with your card or code on any computer, and they are there."
    : `${guest ? "This browser keeps no cookies, so your drafts end with this visit." : "Only this browser can open your drafts."} With a personal code, they follow you to any computer.`;
  dialog.show(
    make("h3", {}, "Not you, or have a card?"),
    field("Personal code", "Sign in", signIn),
    make("h3", {}, "Another computer"),
    paragraph(keeping),
    !hasCode && row(button("Get a personal code", newCode)),
    !guest && make("h3", {}, "A shared computer"),
    !guest && paragraph("Sign out when you leave, so that the next person finds nothing of yours."),
    !guest && row(button(hasCode ? "Sign out" : "Get a code and sign out", signOut)),
  );
}

/** Resolves once it has been answered or put off. */
export function showOffer(link: Link, { from, author, names }: NonNullable<Desk["offer"]>): Promise<unknown> {
  const dialog = openDialog("Did you write these?", { required: true });
  const answer = (accepted: boolean) => () => link.call("answerOffer", { from, accepted }).then(dialog.close);
  dialog.show(
    paragraph(`Before you signed in, your browser was ${author}, who has these drafts:`),
    make("ul", {}, ...names.map((name) => make("li", {}, name))),
    row(
      button("Yes, they are mine", answer(true), "primary"),
      button("No", answer(false)),
      button("Ask me later", dialog.close, "quiet"),
    ),
  );
  return dialog.closed;
}

/** A tab remembers its player through a reload, if the browser lets it. */
function isTabOf(playerId: number, confirmed: boolean): boolean {
  try {
    if (confirmed) sessionStorage.workshopPlayer = playerId;
    return sessionStorage.workshopPlayer === String(playerId);
  } catch {
    return confirmed;
  }
}

/** Somebody with a card may have left this computer without signing out, so a new tab asks before it shows their drafts. */
export async function confirmPlayer(
  link: Link,
  { player: { id, name, hasCode }, drafts }: Desk,
  signedIn: boolean,
  isWanted: () => boolean,
): Promise<void> {
  let confirmed = signedIn || !hasCode || drafts.length === 0;
  while (!isTabOf(id, confirmed) && isWanted()) {
    const dialog = openDialog(`Are you ${name}?`, { className: "question", required: true });
    const yes = (): void => {
      confirmed = true;
      dialog.close();
    };
    dialog.show(
      paragraph(`This browser is signed in as ${name}. If they have left this computer, their drafts stay theirs.`),
      row(
        button(`Yes, I am ${name}`, yes, "primary"),
        button("No, sign them out", () => link.call("signOut", {})),
      ),
    );
    await dialog.closed;
  }
}
