import { element } from "../dom.ts";

const NOTE_TIME = 9000;

export type Child = Node | string | false | null | undefined;

export function fill(parent: Element, ...children: Child[]): void {
  parent.replaceChildren(...children.flatMap((child) => child || []));
}

/** Strings always become text, so nothing of a player's is ever read as HTML. */
export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  fill(made, ...children);
  return made;
}

/** Firefox ignores the properties for ARIA before version 119. */
export function labelled<Made extends HTMLElement>(label: string, made: Made): Made {
  made.setAttribute("aria-label", label);
  return made;
}

/** Tells the player something for a few seconds, inside the dialog if one covers the page. */
export function note(text: string): void {
  const place = [...document.querySelectorAll("dialog[open] .notes")].at(-1) ?? element("notes");
  const line = paragraph(text, "note");
  place.replaceChildren(line);
  setTimeout(() => line.remove(), NOTE_TIME);
}

/** For work that the player has asked for. If it fails, they read why. */
export function attempt(work: () => unknown): void {
  void (async () => work())().catch((error: Error) => note(error.message));
}

/** A second click does nothing while the first is at work. */
export function button(label: Child | Child[], work: () => unknown, className = ""): HTMLButtonElement {
  return make("button", { type: "button", className, onclick: oneAtATime(work) }, ...[label].flat());
}

export function oneAtATime(work: () => unknown): () => void {
  let busy = false;
  return () => {
    if (busy) return;
    busy = true;
    attempt(() => (async () => work())().finally(() => (busy = false)));
  };
}

/** One field and its button. */
export function field(label: string, action: string, submit: (text: string) => Promise<unknown>): HTMLFormElement {
  const input = make("input", { placeholder: label, required: true, autocomplete: "off", spellcheck: false });
  const form = make("form", {}, labelled(label, input), make("button", {}, action));
  const send = oneAtATime(() => submit(input.value).then(() => form.reset()));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    send();
  });
  return form;
}

export interface Dialog {
  show(...content: Child[]): void;
  close(): void;
  readonly closed: Promise<unknown>;
}

/** One that is `required` has no button to close it. */
export function openDialog(title: string, { className = "", required = false } = {}): Dialog {
  const [body, notes] = [make("div", { className: "body" }), make("div", { className: "notes" })];
  const close = (): void => dialog.close();
  const closer = !required && labelled("Close", button("✕", close, "quiet"));
  const head = make("div", { className: "head" }, make("h2", {}, title), closer);
  const dialog = labelled(title, make("dialog", { className }, head, body, notes));
  notes.setAttribute("role", "status");
  if (required) dialog.addEventListener("cancel", (event) => event.preventDefault());
  const closed = new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.remove())));
  document.body.append(dialog);
  return {
    close,
    closed,
    show(...content) {
      fill(body, ...content);
      if (!dialog.open && dialog.isConnected) dialog.showModal();
      body.querySelector<HTMLElement>("button, input, select, [tabindex]")?.focus({ preventScroll: true });
    },
  };
}

export function closeDialogs(selector = "dialog"): void {
  for (const dialog of document.querySelectorAll<HTMLDialogElement>(selector)) dialog.close();
}

export function paragraph(text: string, className = ""): HTMLElement {
  return make("p", { className }, text);
}

export function row(...children: Child[]): HTMLElement {
  return make("div", { className: "row" }, ...children);
}

export function option(value: string, label = value): HTMLOptionElement {
  return make("option", { value }, label);
}
