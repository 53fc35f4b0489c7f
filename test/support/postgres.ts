import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import pg from "pg";
import { eventually } from "./commands.ts";

/** Debian keeps the server's programs off the PATH. */
function program(name) {
  const root = "/usr/lib/postgresql";
  const version = existsSync(root)
    ? readdirSync(root).find((folder) => existsSync(join(root, folder, "bin", name)))
    : undefined;
  return version ? join(root, version, "bin", name) : name;
}

/** PostgreSQL refuses to run as root. */
export function account() {
  if (process.getuid() !== 0) return {};
  const [uid, gid] = ["-u", "-g"].map((flag) => Number(execFileSync("id", [flag, "nobody"])));
  return { uid, gid };
}

export async function freePort() {
  const probe = createServer();
  await once(probe.listen(0, "127.0.0.1"), "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

/** A self-signed certificate for localhost, as server.crt and server.key. */
export function makeCertificate(folder, user = {}) {
  const key = "-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout server.key";
  const subject = "-subj /CN=localhost -addext subjectAltName=DNS:localhost";
  execFileSync("openssl", `req -x509 ${key} ${subject} -out server.crt`.split(" "), {
    ...user,
    cwd: folder,
    stdio: "pipe",
  });
  return join(folder, "server.crt");
}

/** A real PostgreSQL of its own, on loopback and in a temporary folder. With `tls`, it also has a socket there. */
export async function startPostgres({ tls = false } = {}) {
  const [folder, port, user] = [mkdtempSync(join(tmpdir(), "ttycade-postgres-")), await freePort(), account()];
  if (user.uid) chownSync(folder, user.uid, user.gid);
  execFileSync(
    program("initdb"),
    ["-D", folder, "-U", "arcade", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync"],
    { ...user, cwd: folder },
  );
  const certificate = tls ? makeCertificate(folder, user) : undefined;
  const urlOf = (name) => `postgres://arcade:secret@127.0.0.1:${port}/${name}`;
  const query = async (url, text) => {
    const client = new pg.Client(url).on("error", () => {});
    await client.connect();
    return (await client.query(text).finally(() => client.end())).rows;
  };
  const running = { child: undefined, databases: 0 };
  const server = {
    port,
    folder,
    certificate,
    query,
    pid: () => running.child.pid,
    async start() {
      const options = [
        "-D",
        folder,
        "-p",
        String(port),
        "-h",
        "127.0.0.1",
        ...(tls ? ["-l", "-k", folder] : ["-k", ""]),
      ];
      running.child = spawn(program("postgres"), options, { ...user, cwd: folder, stdio: "ignore" });
      await eventually(() => query(urlOf("postgres"), "select 1").catch(() => false));
    },
    /** SIGQUIT is a crash, and SIGINT a quick stop. */
    async stop(signal = "SIGINT") {
      if (running.child.kill(signal)) await once(running.child, "exit");
    },
    async newDatabase() {
      const name = `arcade${++running.databases}`;
      await query(urlOf("postgres"), `create database ${name}`);
      return urlOf(name);
    },
    async remove() {
      await server.stop("SIGQUIT");
      rmSync(folder, { recursive: true, force: true });
    },
  };
  await server.start();
  return server;
}
