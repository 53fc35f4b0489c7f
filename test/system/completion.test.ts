import { afterAll, expect, test } from "vitest";
import { environment, fileWith, run, scratch } from "../support/commands.ts";
import { closeTerminals, spawnInPty } from "../support/tty.ts";

afterAll(closeTerminals);

test.each([
  ["bash", ["--norc"], ""],
  ["zsh", ["-f"], "autoload -U compinit && compinit -u -D; "],
  ["fish", ["--no-config"], "function arcade; end; function game; end; "],
])("%s completes commands, options, choices and files", async (shell, args, preparation) => {
  const script = fileWith("completion", (await run(scratch(), ["arcade", "completion", shell])).stdout);
  const tty = spawnInPty(shell, args, environment("", { HOME: scratch() }), { width: 200 });
  tty.send(`${preparation}source ${script}; echo $HOME/ready\r`);
  await tty.sees(/\/ttycade-\w+\/ready/);
  for (const [typed, completed] of [
    ["arcade --ascii conn\tcomp\t--lev\tper\t", "arcade --ascii connect4 computer --level perfect"],
    [`game up\t${script.slice(0, -4)}\t`, `game upload ${script}`],
  ]) {
    tty.send(`\x15${typed}`);
    expect(await tty.sees(completed)).toBe(true);
  }
});
