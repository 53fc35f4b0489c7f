import { expect, test } from "vitest";
import { addressOf, parseProxies } from "./address.ts";

test.each([
  ["192.0.2.1", "192.0.2.1"],
  ["::ffff:192.0.2.1", "192.0.2.1"],
  ["::1", "::1"],
  ["2001:DB8:0:1:2:3:4:5", "2001:db8:0:1::/64"],
  ["2001:db8::1:0:0:0:9", "2001:db8:0:1::/64"],
  ["2001:0db8::7", "2001:db8:0:0::/64"],
  ["fe80::1%br-lan", "fe80:0:0:0::/64"],
  [undefined, "unknown"],
])("%s is written %s, as in the bans that 0.1.0 stored", (ip, address) => {
  expect(addressOf(ip)).toBe(address);
});

test.each([
  ["", "192.0.2.1", false],
  ["192.0.2.1", "::ffff:192.0.2.1", true],
  ["192.0.2.0/24, 2001:db8::/32", "2001:db8::9", true],
  ["192.0.2.0/24, 2001:db8::/32", "198.51.100.1", false],
  ["0.0.0.0/0", "198.51.100.1", true],
  ["::/0", "2001:db8::9", true],
  ["0.0.0.0/0", "not an address", false],
])("the proxies %j include %s: %s", (list, ip, trusted) => {
  expect(parseProxies(list)(ip)).toBe(trusted);
});

test.each(["8080", "proxy.example", "192.0.2.0/33", "192.0.2.0/"])("%s is refused as a proxy", (entry) => {
  expect(() => parseProxies(entry)).toThrow(`"${entry}" is not a proxy's address or subnet.`);
});
