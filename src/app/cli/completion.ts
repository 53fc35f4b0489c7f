import type { Command } from "commander";

export const SHELLS = ["bash", "zsh", "fish"] as const;
export type Shell = (typeof SHELLS)[number];

/** What may follow a command such as "arcade admin", or one of its options. */
type Entry = readonly [path: string, words: readonly string[]];

function entriesOf(command: Command, path: string): Entry[] {
  const help = command.createHelp();
  const options = [...help.visibleOptions(command), ...help.visibleGlobalOptions(command)];
  const words = [
    ...command.commands.map((child) => child.name()),
    ...command.registeredArguments.flatMap(({ argChoices }) => argChoices ?? []),
    ...new Set(options.flatMap(({ long }) => long ?? [])),
  ];
  return [
    [path, words],
    ...options.flatMap(({ long, required, argChoices }): Entry[] =>
      required ? [[`${path} ${long}`, argChoices ?? []]] : [],
    ),
    ...command.commands.flatMap((child) => entriesOf(child, `${path} ${child.name()}`)),
  ];
}

function forBash(names: readonly string[], entries: readonly Entry[]): string {
  return `_ttycade_words() {
  case "$1" in
${entries.map(([path, words]) => `    "${path}") echo "${words.join(" ")}" ;;`).join("\n")}
    *) return 1 ;;
  esac
}
_ttycade() {
  local at="\${COMP_WORDS[0]##*/}" word words
  for word in "\${COMP_WORDS[@]:1:$((COMP_CWORD - 1))}"; do
    [[ $word != -* ]] && _ttycade_words "$at $word" >/dev/null && at="$at $word"
  done
  [[ $word == -* ]] && words=$(_ttycade_words "$at $word") || words=$(_ttycade_words "$at")
  COMPREPLY=($(compgen -W "$words" -- "\${COMP_WORDS[COMP_CWORD]}"))
}
complete -o default -F _ttycade ${names.join(" ")}
`;
}

function forFish(names: readonly string[], entries: readonly Entry[]): string {
  return `function _ttycade_words
  switch $argv[1]
${entries.map(([path, words]) => `    case "${path}"; printf '%s\\n' ${words.join(" ")}`).join("\n")}
    case '*'; return 1
  end
end
function _ttycade
  set -l typed (commandline -opc)
  set -l at (string replace -r '.*/' '' -- $typed[1])
  for word in $typed[2..]
    not string match -q -- '-*' $word; and _ttycade_words "$at $word" >/dev/null; and set at "$at $word"
  end
  string match -q -- '-*' $typed[-1]; and _ttycade_words "$at $typed[-1]"; or _ttycade_words $at
end
${names.map((name) => `complete -c ${name} -a '(_ttycade)'`).join("\n")}
`;
}

/** A script that completes the programs' subcommands, options and choices, and files where there are none. */
export function formatCompletion(shell: Shell, programs: readonly Command[]): string {
  const names = programs.map((program) => program.name());
  const entries = programs.flatMap((program) => entriesOf(program, program.name()));
  if (shell === "fish") return forFish(names, entries);
  return (shell === "zsh" ? "autoload -U +X bashcompinit && bashcompinit\n" : "") + forBash(names, entries);
}
