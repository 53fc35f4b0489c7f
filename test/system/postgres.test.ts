import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { sql } from "kysely";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { Store } from "../../src/db/store.ts";
import { eventually, run, scratch, start } from "../support/commands.ts";
import { account, freePort, makeCertificate, startPostgres } from "../support/postgres.ts";
import { closeServers, sshPlay, sshRun, startRelay, startServer } from "../support/server.ts";

const postgres = {};
/** One without TLS, which is also there to be frozen. */
const plain = {};
beforeAll(async () => {
  Object.assign(postgres, await startPostgres({ tls: true }));
  Object.assign(plain, await startPostgres());
});
afterAll(() => {
  closeServers();
  return Promise.all([postgres.remove(), plain.remove()]);
});

const errorOf = async (url, env = {}) =>
  (await run(scratch(), ["game", "list", "--database", url], { env: { HOME: scratch(), ...env } })).stderr;
const serveOn = (url) => startServer(["--database", url, "--cooldown", "0"], { env: { HOME: scratch() } });
const places = (server) => eventually(async () => (await sshRun(server, "place put 50 50 Ж")).status === 0);

async function backendsOf(database, url) {
  const where = `datname = current_database() and pid <> pg_backend_pid()`;
  return database.query(url, `select pid, ssl from pg_stat_activity join pg_stat_ssl using (pid) where ${where}`);
}

async function whileFrozen(pids, work) {
  for (const pid of pids) process.kill(pid, "SIGSTOP");
  try {
    await work();
  } finally {
    for (const pid of pids) process.kill(pid, "SIGCONT");
  }
}

describe.concurrent("PostgreSQL", () => {
  test("a frozen server is noticed, players are told, and all goes on afterwards", async () => {
    const url = await plain.newDatabase();
    expect(await errorOf(`${url}?sslmode=require`)).toContain("does not support SSL");
    const server = await serveOn(url);
    const menu = await sshPlay(server, undefined);
    await menu.sees("Snake");
    await whileFrozen([plain.pid(), ...(await backendsOf(plain, url)).map(({ pid }) => pid)], async () => {
      await menu.sees("The database is failing");
      expect((await fetch(`${server.url}healthz`)).status).toBe(503);
    });
    await menu.sees("The database works again");
    await places(server);
  });

  test("connections that are dropped without a word are replaced, with TLS where the server has it", async () => {
    const url = await postgres.newDatabase();
    const relay = await startRelay(postgres.port);
    const server = await serveOn(url.replace(`:${postgres.port}/`, `:${relay.port}/`));
    expect(new Set((await backendsOf(postgres, url)).map(({ ssl }) => ssl))).toEqual(new Set([true]));
    relay.stall();
    await eventually(() => server.stderr.includes("it does not answer"));
    await places(server);
  });

  test("a query that was lost is cut, and one that is only slow is not", async ({ onTestFinished }) => {
    const relay = await startRelay(postgres.port);
    const url = (await postgres.newDatabase()).replace(`:${postgres.port}/`, `:${relay.port}/`);
    const store = new Store(scratch(), `${url}?sslmode=disable`);
    onTestFinished(() => store.close());
    const ask = (query) => store.read((database) => query.execute(database));
    await ask(sql`select 1`);
    // The listener connects after this, and so goes on hearing the server.
    relay.stall();
    await store.bus.ready();
    const [lost, slow] = await Promise.allSettled([ask(sql`select 1`), ask(sql`select pg_sleep(7)`)]);
    expect([lost.reason?.message, slow.status]).toEqual([expect.stringContaining("it does not answer"), "fulfilled"]);
  });

  test("a server that has become read-only is noticed though nobody writes", async () => {
    const url = await postgres.newDatabase();
    const server = await serveOn(url);
    const admin = url.replace(/\w+$/, "postgres");
    const name = url.split("/").at(-1);
    await postgres.query(admin, `alter database ${name} set default_transaction_read_only = on`);
    await postgres.query(admin, `select pg_terminate_backend(pid) from pg_stat_activity where datname = '${name}'`);
    await eventually(async () => (await fetch(`${server.url}healthz`)).status === 503);
    await postgres.query(admin, `alter database ${name} reset default_transaction_read_only`);
    await places(server);
  });

  test("two nodes are one arcade through PgBouncer in session mode", async ({ onTestFinished }) => {
    const { folder } = postgres;
    const port = await freePort();
    writeFileSync(
      join(folder, "pgbouncer.ini"),
      `[databases]\n* = host=127.0.0.1 port=${postgres.port} user=arcade
[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = ${port}\nunix_socket_dir =\nauth_type = any\npool_mode = session\n`,
    );
    const bouncer = start("pgbouncer", ["pgbouncer.ini"], { ...account(), cwd: folder });
    onTestFinished(() => void bouncer.child.kill("SIGKILL"));
    await Promise.race([bouncer.exited, eventually(() => bouncer.stderr.includes("process up"))]);
    const url = (await postgres.newDatabase()).replace(`:${postgres.port}/`, `:${port}/`);
    const [one, two] = await Promise.all([serveOn(url), serveOn(url)]);
    const canvas = await sshPlay(one, "place");
    await canvas.sees("READY");
    await sshRun(two, "place put 45 45 Ж");
    await canvas.sees("Ж");
  });

  test("TLS and socket URLs mean what they mean to psql", async () => {
    const url = await postgres.newDatabase();
    const name = url.split("/").at(-1);
    const root = `sslrootcert=${postgres.certificate}`;
    const stranger = makeCertificate(scratch());
    for (const [address, expected, env] of [
      [`${url}?sslmode=require`, /^$/],
      [`${url}?sslmode=require`, /self.signed/, { PGSSLROOTCERT: stranger }],
      [`${url}?sslmode=verify-ca&${root}`, /^$/],
      [`${url}?sslmode=verify-full&${root}`, /does not match/],
      [`${url.replace("127.0.0.1", "localhost")}?sslmode=verify-full&${root}`, /^$/],
      [url, /self.signed/, { PGSSLMODE: "verify-full" }],
      [`${url}?sslmode=required`, /^"required" is not an sslmode/],
      [
        `${url}?sslmode=verify-ca&sslrootcert=${postgres.folder}/none`,
        /^Cannot read \S+none for TLS: there is no such/,
      ],
      [`postgres://arcade@/${name}?host=${postgres.folder}&port=${postgres.port}&sslmode=require`, /^$/],
      [`postgres://arcade@:${postgres.port}?host=${postgres.folder}&dbname=${name}`, /^$/],
      [
        `postgres://arcade@${encodeURIComponent(postgres.folder)}:${postgres.port}/none`,
        /host=\/.*"none" does not exist/,
      ],
    ])
      expect(await errorOf(address, env), address).toMatch(expected);
  });

  test("a certificate that sslcrl revokes is refused", async () => {
    const folder = scratch();
    writeFileSync(join(folder, "index"), "");
    writeFileSync(join(folder, "ca.cnf"), "[ca]\ndefault_ca=own\n[own]\ndatabase=index\ndefault_md=sha256\n");
    const signer = ["ca", "-config", "ca.cnf", "-cert", postgres.certificate];
    const authority = (...words) =>
      execFileSync("openssl", [...signer, "-keyfile", join(postgres.folder, "server.key"), ...words], {
        cwd: folder,
        stdio: "pipe",
      });
    const url = `${await postgres.newDatabase()}?sslmode=verify-ca&sslrootcert=${postgres.certificate}`;
    const errorWithList = () => {
      authority("-gencrl", "-crldays", "1", "-out", "root.crl");
      return errorOf(`${url}&sslcrl=${join(folder, "root.crl")}&channel_binding=prefer&connect_timeout=30`);
    };
    expect(await errorWithList()).toBe("");
    authority("-revoke", postgres.certificate);
    expect(await errorWithList()).toContain("certificate revoked");
  });

  test("a database that is not UTF8 is refused before anything is made in it", async () => {
    const url = await postgres.newDatabase();
    await postgres.query(url, "create database latin encoding 'LATIN1' template template0");
    const latin = url.replace(/\w+$/, "latin");
    expect(await errorOf(latin)).toMatch(/^Cannot use the database \S+latin: its encoding is LATIN1; make one/);
    expect(await postgres.query(latin, "select 1 from pg_tables where schemaname = 'public'")).toEqual([]);
  });
});
