// `admin --help` explains the commands that a host comes for, and only names the rest.

import { type Command, Help } from "commander";

const EXPLAINED: Readonly<Record<string, readonly string[]>> = {
  "Start here:": ["console"],
  "An evening or a class:": ["event", "assignment", "roster", "set-up-class", "announce"],
  "Keeping order:": ["players", "reports", "works", "ban", "hide"],
  "The server:": ["settings", "set", "backup", "restore"],
};

/** Commands that are added later, by a game or for the machine's owner, find their places too. */
export function foldAdminHelp(admin: Command): void {
  const explained = Object.values(EXPLAINED).flat();
  const named = (names: readonly string[]): Command[] =>
    names.flatMap((name) => admin.commands.filter((command) => command.name() === name));
  admin.configureHelp({
    ...admin.configureHelp(),
    formatHelp(command, help) {
      if (command !== admin) return Help.prototype.formatHelp.call(help, command, help);
      const width = Math.max(...explained.map(({ length }) => length));
      const groups = Object.entries(EXPLAINED).map(([heading, names]) =>
        [heading, ...named(names).map((one) => help.formatItem(one.name(), width, one.description(), help))].join("\n"),
      );
      const rest = admin.commands.map((one) => one.name()).filter((name) => !explained.includes(name));
      const paragraphs = [
        `Usage: ${help.commandUsage(admin)}`,
        ...groups,
        help.boxWrap(`Also: ${rest.sort().join(", ")}.`, help.helpWidth ?? 80),
        '"admin COMMAND --help" explains each.',
      ];
      return `${paragraphs.join("\n\n")}\n`;
    },
  });
}
