import { afterEach, expect, test, vi } from "vitest";
import { fileWith } from "../../test/support/commands.ts";
import { readPostgresUrl } from "./postgres-url.ts";

afterEach(() => void vi.unstubAllEnvs());

const read = (query) => readPostgresUrl(`postgres://arcade@localhost/arcade?${query}`);

test.each([
  ["sslmod=verify-full", '"sslmod", which ttycade does not support'],
  ["sslmode=require&channel_binding=require", '"channel_binding=require", which ttycade does not support'],
  ["target_session_attrs=read-write", "target_session_attrs=read-write"],
  ["gssencmode=require", "gssencmode=require"],
  ["require_auth=scram-sha-256", "require_auth"],
  ["hostaddr=127.0.0.1", "hostaddr"],
  ["ssl=yes", "ssl=yes"],
  ["sslmode=disable&sslmode=verify-full", "sslmode twice"],
  ["connect_timeout=soon", "connect_timeout must be"],
  ["sslmode=require&sslcrl=root.crl", "sslcrl needs"],
  ["sslnegotiation=direct", "sslnegotiation=direct needs"],
])("%s is refused by name", (query, message) => expect(() => read(query)).toThrow(message));

test("so are a demand in a variable and a file without revocations, but no part of a password is shown", () => {
  expect(() => read(`sslmode=verify-full&sslcrl=${fileWith("root.crl", "")}`)).toThrow("no revocation list");
  expect(() => readPostgresUrl("postgres://arcade:top?secret@localhost/arcade")).toThrow("need %-escapes");
  vi.stubEnv("PGCHANNELBINDING", "require");
  expect(() => read("")).toThrow(/PGCHANNELBINDING has "channel_binding=require"/);
});

test("what is honoured reaches the driver", () => {
  expect(read("channel_binding=prefer&connect_timeout=20&sslpassword=x&application_name=club").ways).toMatchObject([
    { enableChannelBinding: true, connectionTimeoutMillis: 20_000, ssl: { passphrase: "x" }, application_name: "club" },
    { enableChannelBinding: false, ssl: false },
  ]);
  expect(read("ssl=false").ways).toMatchObject([{ ssl: false }]);
});
