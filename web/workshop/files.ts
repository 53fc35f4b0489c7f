import type { DraftContent } from "../../src/features/workshop/store/draft.ts";
import { make } from "./elements.ts";

/** A browser may read a file some time after the click that saves it. */
const SAVING_TIME = 60_000;

export const LANGUAGES = {
  python: { title: "Python", ending: ".py" },
  javascript: { title: "JavaScript", ending: ".mjs" },
  typescript: { title: "TypeScript", ending: ".ts" },
} as const;

/** It needs no link to the arcade. */
export function saveToDisk({ name, language, source }: DraftContent): void {
  const href = URL.createObjectURL(new Blob([source]));
  const download = (name.replace(/[^\p{L}\p{N}_-]+/gu, "_") || "draft") + LANGUAGES[language].ending;
  make("a", { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), SAVING_TIME);
}

export async function readCode(file: File, limit: number): Promise<string> {
  if (file.size > limit) throw new Error(`${file.name} is larger than ${limit >> 10} KB, which is the limit.`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  // Windows PowerShell writes UTF-16.
  const encoding = bytes[0] === 0xff && bytes[1] === 0xfe ? "utf-16le" : "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new Error(`${file.name} is not text in UTF-8.`);
  }
}
