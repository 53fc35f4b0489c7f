import type { EditorView } from "@codemirror/view";
import { formatAge } from "../../src/base/numbers.ts";
import type { HandedIn, Origin } from "../../src/features/workshop/protocol.ts";
import { showSource } from "./editor.ts";
import { attempt, button, make, note, openDialog, paragraph, row } from "./elements.ts";
import type { Link } from "./link.ts";

/** A restored revision becomes a draft of its own, so that it replaces nothing. */
export function showRevisions(link: Link, handedIn: HandedIn, start: (origin: Origin) => Promise<void>): void {
  const { kind: from, name, revisions } = handedIn;
  const dialog = openDialog(`Revisions of ${name}`, { className: "wide revisions" });
  const reader = make("div", { className: "reader" });
  let view: EditorView | undefined;
  let shown = 0;
  const read = async (revision: number): Promise<void> => {
    const content = await link.call("fetch", { origin: { from, name, revision }, looking: true });
    view?.destroy();
    view = showSource(reader, content);
    shown = revision;
    restore.textContent = `Restore revision ${revision}`;
    for (const [index, choice] of choices.entries())
      choice.setAttribute("aria-pressed", String(revisions[index]?.revision === revision));
  };
  const choices = revisions.map(({ revision, time, rating }) => {
    const about = [formatAge(Math.max(0, Date.now() - time)), rating === null ? [] : `rated ${rating}`].flat();
    const label = [make("b", {}, `Revision ${revision}`), " ", make("small", {}, about.join(" · "))];
    return button(label, () => read(revision), "card");
  });
  const restore = button(
    "Restore",
    async () => {
      await start({ from, name, revision: shown });
      dialog.close();
      note(`Revision ${shown} is open. Hand it in to put it back in use.`);
    },
    "primary",
  );
  const advice = paragraph("It opens as a draft of its own. What you have now stays among your drafts.", "muted grow");
  dialog.show(make("div", { className: "list" }, ...choices), reader, row(advice, restore));
  void dialog.closed.then(() => view?.destroy());
  attempt(() => read(revisions[0]?.revision ?? 0));
}
