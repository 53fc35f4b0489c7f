import { afterEach, expect, test } from "vitest";
import { takeTurns } from "../support/connect4.ts";
import { closeServers, sshPlay, sshRun, startServer } from "../support/server.ts";

afterEach(closeServers);

test("a remote player's search is bounded", async () => {
  const result = await sshRun(await startServer(), "connect4 solve --rows 7 --columns 8", { input: "\n121212\n" });
  expect(result).toMatchObject({
    status: 1,
    stdout: "121212 25\n",
    stderr: expect.stringContaining("Line 1: this position takes too long"),
  });
});

test("the computer is offered when nobody comes, and twenty matches against it all keep moving", async () => {
  const server = await startServer();
  const lonely = await sshPlay(server, "connect4 quick");
  const levels = ["easy", "medium", "hard", "perfect"];
  const matches = Array.from({ length: 20 }, async (_, index) => {
    const tty = await sshPlay(server, `connect4 computer --level ${levels[index % 4]}`, { name: `p${index}` });
    for (const column of "172") await takeTurns([tty], column);
    await tty.sees(`Computer (${levels[index % 4]})`);
  });
  await Promise.all(matches);
  await lonely.sees("Nobody has come");
  lonely.send("\r");
  await lonely.sees("Your move");
  lonely.send("t");
  await lonely.sees(/Hint: try column \d/);
});
