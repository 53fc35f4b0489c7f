import { extname } from "node:path";
import { Option } from "commander";
import { Failure, UsageFailure } from "../../base/failure.ts";
import { quote } from "../../base/text.ts";
import { readText, type Source } from "../../formats/text-file.ts";
import type { Language, Program } from "../../sandbox/sandbox.ts";
import { MAX_SOURCE } from "./store/sources.ts";

const BY_ENDING: Readonly<Record<string, Language>> = {
  ".py": "python",
  ".js": "javascript",
  ".mjs": "javascript",
  ".ts": "typescript",
  ".mts": "typescript",
};

export const FILE_ENDINGS = Object.keys(BY_ENDING);

export const ENDINGS: Readonly<Record<Language, string>> = { python: ".py", javascript: ".mjs", typescript: ".ts" };

export function languageOption(): Option {
  return new Option("--language <language>", "by default, what the file's ending says").choices(Object.keys(ENDINGS));
}

export function languageOf(file: string): Language | undefined {
  return BY_ENDING[extname(file).toLowerCase()];
}

export function requireLanguage(file: string, given: Language | undefined): Language {
  const language = given ?? languageOf(file);
  if (language) return language;
  const what = file === "-" ? "standard input" : quote(file);
  throw new UsageFailure(`Say which language ${what} is in: --language python, javascript or typescript.`);
}

export async function readProgram(file: Source, language: Language): Promise<Program> {
  const source = await readText(file, MAX_SOURCE);
  if (source.trim() === "") throw new Failure(`${file.name} is empty.`);
  return { language, source };
}
