import { PassThrough } from "node:stream";
import { afterEach, expect, test, vi } from "vitest";
import { readProxyHeader } from "./proxy-protocol.ts";

afterEach(() => void vi.useRealTimers());

const v2 = (rest) => Buffer.from(`0d0a0d0a000d0a515549540a${rest.replaceAll(" ", "")}`, "hex");
const IPV6 = `20010db8${"00".repeat(11)}01`;

test.each([
  [Buffer.from("PROXY TCP4 192.0.2.1 192.0.2.2 1 22\r\n"), "192.0.2.1"],
  [Buffer.from("PROXY TCP6 2001:db8::1 2001:db8::2 1 22\r\n"), "2001:db8::1"],
  [Buffer.from("PROXY UNKNOWN\r\n"), undefined],
  [v2("21 11 000c c0000201 c0000202 0001 0016"), "192.0.2.1"],
  [v2("21 11 0011 c0000201 c0000202 0001 0016 04 0002 0d0a"), "192.0.2.1"],
  [v2(`21 21 0024 ${IPV6} ${"00".repeat(16)} 0001 0016`), "2001:db8::1"],
  [v2("20 11 000c c0000201 c0000202 0001 0016"), undefined],
  [v2("20 00 0000"), undefined],
])("header %# is read wherever it is split, and what follows is left", async (header, ip) => {
  const bytes = Buffer.concat([header, Buffer.from("SSH-2.0\r\n")]);
  for (let split = 1; split < bytes.length; split++) {
    const socket = new PassThrough();
    const read = new Promise((resolve) => readProxyHeader(socket, resolve));
    socket.write(bytes.subarray(0, split));
    socket.end(bytes.subarray(split));
    expect([(await read).ip, (await socket.toArray()).join("")]).toEqual([ip, "SSH-2.0\r\n"]);
  }
});

test.each([
  [Buffer.from("S"), "no PROXY header"],
  [Buffer.from(`PROXY ${"x".repeat(101)}`), "too long"],
  [Buffer.from("PROXY TCP4 nobody 192.0.2.2 1 22\r\n"), "no IP address"],
  [v2("21 11 ffff"), "too long"],
  [v2("21 11 0002 c000"), "shorter"],
  [v2("31 11 0000"), "version"],
])("bad header %# is refused at once", (bytes, cause) => {
  const socket = new PassThrough().on("error", () => {});
  readProxyHeader(socket, () => expect.unreachable());
  socket.emit("data", bytes);
  expect(socket.errored.message).toContain(cause);
});

test("a header that does not come in five seconds is not waited for", () => {
  vi.useFakeTimers();
  const socket = new PassThrough().on("error", () => {});
  readProxyHeader(socket, () => expect.unreachable());
  vi.advanceTimersByTime(4999);
  socket.emit("data", Buffer.from("PROXY "));
  expect(socket.destroyed).toBe(false);
  vi.advanceTimersByTime(1);
  expect(socket.errored.message).toContain("in time");
});
