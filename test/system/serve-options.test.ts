import { readdirSync } from "node:fs";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { eventually, fileWith, scratch } from "../support/commands.ts";
import { jsonHere, runHere } from "../support/in-process.ts";
import { closeServers, sshPlay, startServer } from "../support/server.ts";

afterAll(closeServers);

describe.concurrent("the doors", () => {
  test("with the web off, the banner and an invitation give the public ssh line and no link", async () => {
    const server = await startServer(["--web-host", "off", "--public-ssh", "play.example.org"]);
    expect([server.stdout, server.webPort]).toEqual([expect.stringMatching(/ssh play.example.org\n/), Number.NaN]);
    const tty = await sshPlay(server, "snake arena --seconds 60");
    await tty.sees("Code:");
    tty.send("i");
    await tty.sees(/ssh play.example.org -t snake join \w+/);
    expect(server.stdout + tty.output).not.toMatch(/http|undefined/);
  });

  test.each([
    ["--ssh-host off --web-host off", "nobody could come in"],
    ["--ssh-host off --public-ssh example.org", "--public-ssh names a door"],
    ["--public-ssh example.org:70000", "must be a host"],
    ["--proxy-protocol", "needs --trust-proxy"],
  ])("serve %s is refused", async (options, cause) => {
    const ports = ["--ssh-port", "0", "--web-port", "0"];
    const { status, stderr } = await runHere(scratch(), ["arcade", "serve", ...ports, ...options.split(" ")]);
    expect([status, stderr]).toEqual([2, expect.stringContaining(cause)]);
  });
});

test("a server backs itself up, and its metrics say so", async () => {
  const [home, folder] = [scratch(), join(scratch(), "new")];
  await runHere(home, ["game", "upload", fileWith("cave.txt", "o\n")]);
  const server = await startServer(["--backup-to", folder, "--metrics-port", "0"], { home });
  await eventually(() => server.stderr.includes("backed up"));
  const metrics = await (await fetch(/http\S+metrics/.exec(server.stdout)[0])).text();
  const value = (name) => Number(new RegExp(`^ttycade_${name} (.*)`, "m").exec(metrics)[1]);
  expect([value("database_up"), value("backup_failures_total")]).toEqual([1, 0]);
  expect(value("database_size_bytes")).toBeGreaterThan(4096);
  expect(value("last_backup_timestamp_seconds") / (Date.now() / 1000)).toBeCloseTo(1);
  const [file, ...others] = readdirSync(folder);
  const maps = await jsonHere(scratch(), ["arcade", "coinfall", "list", "--database", `sqlite:${join(folder, file)}`]);
  expect([maps.some(({ name }) => name === "cave"), others]).toEqual([true, []]);
});
