import {
  acceptCompletion,
  autocompletion,
  closeBrackets,
  closeBracketsKeymap,
  closeCompletion,
  selectedCompletion,
} from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { javascript } from "@codemirror/lang-javascript";
import { python } from "@codemirror/lang-python";
import { bracketMatching, HighlightStyle, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { highlightSelectionMatches, searchKeymap } from "@codemirror/search";
import { Annotation, EditorState, type Extension, Prec, RangeSetBuilder, type Transaction } from "@codemirror/state";
import {
  Decoration,
  drawSelection,
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { tags } from "@lezer/highlight";
import type { Mistake, Term } from "../../src/features/workshop/protocol.ts";
import type { DraftContent } from "../../src/features/workshop/store/draft.ts";
import { completeApi } from "./completion.ts";
import { note } from "./elements.ts";

const SHORT_LINE = 36;
const MAX_HANG = 24;

/** The style sheet has the colours, for dark and for light. */
const SYNTAX = HighlightStyle.define([
  { tag: tags.keyword, color: "var(--accent)" },
  { tag: [tags.string, tags.regexp, tags.escape], color: "var(--green)" },
  { tag: [tags.number, tags.bool, tags.null], color: "var(--orange)" },
  { tag: [tags.function(tags.variableName), tags.function(tags.propertyName)], color: "var(--cyan)" },
  { tag: [tags.definition(tags.propertyName), tags.typeName, tags.className], color: "var(--blue)" },
  { tag: tags.comment, color: "var(--muted)", fontStyle: "italic" },
]);

/** Marks a change that was made in another tab. */
const fromElsewhere = Annotation.define<true>();

/** The rest of a wrapped line hangs under its start. At the left edge, it would look like a line of an outer block. */
const hangingIndent = EditorView.decorations.compute(["doc"], ({ doc }) => {
  const lines = new RangeSetBuilder<Decoration>();
  let from = 0;
  for (const text of doc.iterLines()) {
    const indent = Math.min(text.search(/[^ ]|$/), MAX_HANG) + 4;
    const style = `padding-left: calc(${indent}ch + 6px); text-indent: -${indent}ch`;
    if (text.length > SHORT_LINE) lines.add(from, from, Decoration.line({ attributes: { style } }));
    from += text.length + 1;
  }
  return lines.finish();
});

/** After a word that is typed in full, Enter begins a new line, where it would only accept the same word. */
function dropTypedCompletion(view: EditorView): boolean {
  const { state } = view;
  const word = state.wordAt(state.selection.main.head);
  if (word && selectedCompletion(state)?.label === state.sliceDoc(word.from, word.to)) closeCompletion(view);
  return false;
}

function reading({ language }: DraftContent, label: string): Extension {
  return [
    language === "python" ? python() : javascript({ typescript: language === "typescript" }),
    indentUnit.of(language === "python" ? "    " : "  "),
    syntaxHighlighting(SYNTAX),
    lineNumbers(),
    highlightSpecialChars(),
    EditorView.lineWrapping,
    hangingIndent,
    EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
  ];
}

export function showSource(parent: HTMLElement, content: DraftContent): EditorView {
  const extensions = [reading(content, "The revision's code"), EditorState.readOnly.of(true)];
  return new EditorView({ parent, doc: content.source, extensions });
}

interface Editing {
  readonly maxSource: number;
  terms(): readonly Term[];
  changed(source: string): void;
}

export class Editor {
  readonly #view: EditorView;

  constructor(parent: HTMLElement, content: DraftContent, { maxSource, terms, changed }: Editing) {
    const fits = ({ docChanged, newDoc }: Transaction): boolean => {
      const tooLong = docChanged && 3 * newDoc.length > maxSource && new Blob([newDoc.toString()]).size > maxSource;
      if (tooLong) note(`A file can have at most ${maxSource >> 10} KB, so that was not added.`);
      return !tooLong;
    };
    const autocomplete = completeApi(terms, { isBot: content.game !== null, python: content.language === "python" });
    const extensions = [
      lintGutter(),
      reading(content, "Code. To leave it, press Escape and then Tab."),
      history(),
      drawSelection(),
      indentOnInput(),
      bracketMatching(),
      closeBrackets(),
      Prec.highest(keymap.of([{ key: "Enter", run: dropTypedCompletion }])),
      autocompletion({ icons: false }),
      highlightActiveLine(),
      highlightActiveLineGutter(),
      highlightSelectionMatches(),
      keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...searchKeymap, ...historyKeymap]),
      keymap.of([{ key: "Tab", run: acceptCompletion }, indentWithTab]),
      EditorState.languageData.of(() => [{ autocomplete }]),
      EditorState.transactionFilter.of((transaction) => (fits(transaction) ? transaction : [])),
      EditorView.updateListener.of(({ transactions, state }) => {
        if (transactions.some((one) => one.docChanged && !one.annotation(fromElsewhere))) changed(state.doc.toString());
      }),
    ];
    this.#view = new EditorView({ parent, doc: content.source, extensions });
  }

  get hasFocus(): boolean {
    return this.#view.hasFocus;
  }

  focus(): void {
    this.#view.focus();
  }

  /** Only the part that differs is changed, so the cursor stays, and Undo brings the text back. */
  replace(source: string): void {
    const { state } = this.#view;
    const [old, fresh] = [state.doc.toString(), state.toText(source).toString()];
    const shorter = Math.min(old.length, fresh.length);
    let [from, same] = [0, 0];
    while (from < shorter && old[from] === fresh[from]) from++;
    while (same < shorter - from && old.at(-1 - same) === fresh.at(-1 - same)) same++;
    const changes = { from, to: old.length - same, insert: fresh.slice(from, fresh.length - same) };
    this.#view.dispatch({ changes, annotations: fromElsewhere.of(true) });
  }

  mark(mistake: Mistake | undefined): void {
    const line = mistake?.line ? this.#line(mistake.line) : undefined;
    const message = mistake?.advice || mistake?.message || "";
    const marks = line ? [{ ...line, severity: "error", message } as const] : [];
    const effects = line && EditorView.scrollIntoView(line.from, { y: "nearest", yMargin: 60 });
    this.#view.dispatch(setDiagnostics(this.#view.state, marks), { effects });
  }

  goTo(number: number): void {
    this.#view.dispatch({ selection: { anchor: this.#line(number).to }, scrollIntoView: true });
    this.focus();
  }

  destroy(): void {
    this.#view.destroy();
  }

  /** Without its indentation. */
  #line(number: number): { from: number; to: number } {
    const { doc } = this.#view.state;
    const { from, to, text } = doc.line(Math.max(1, Math.min(Math.floor(number), doc.lines)));
    return { from: from + Math.max(0, text.search(/\S/)), to };
  }
}
