import { Failure } from "./failure.ts";

interface QuestionDetails<Option> {
  /** What is unclear, as a clause that leads to the cases. */
  readonly doubt: string;
  readonly cases: readonly string[];
  readonly prompt: string;
  /** The option that takes the answer, as commander names its value. */
  readonly option: Option;
}

const MAX_CASES_IN_MESSAGE = 40;

/** Ambiguous input. At a terminal the user is asked; elsewhere the message names the option that gives the answer. */
export class Question<Option extends string = string> extends Failure {
  constructor(readonly asking: QuestionDetails<Option>) {
    const { doubt, cases, prompt, option } = asking;
    const flag = option.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
    const more = cases.length > MAX_CASES_IN_MESSAGE ? `; and ${cases.length - MAX_CASES_IN_MESSAGE} more` : "";
    super(
      `${doubt}: ${cases.slice(0, MAX_CASES_IN_MESSAGE).join("; ")}${more}. Nothing was changed; give --${flag} with the answer to this: ${prompt}`,
    );
  }
}
