// HAProxy's PROXY protocol: a balancer names the client in a header, before the client's own first byte.
import { isIP, type Socket } from "node:net";
import ipaddr from "ipaddr.js";
import { Command, IPv4ProxyAddress, IPv6ProxyAddress, V1ProxyProtocol, V2ProxyProtocol } from "proxy-protocol-js";

const V1_START = Buffer.from("PROXY ");
const V2_START = Buffer.from("\r\n\r\n\0\r\nQUIT\n");
/** The protocol's own limit. */
const V1_BYTES = 107;
/** The fixed part of a version 2 header. Its last two bytes give the length of the rest. */
const V2_FIXED_BYTES = 16;
/** There is room for the fields that balancers add after the addresses. */
const V2_BYTES = 4096;
const HEADER_TIME = 5000;

interface ProxyHeader {
  readonly length: number;
  /** The client. A balancer's own health check has none. */
  readonly ip: string | undefined;
}

function parseV1(bytes: Buffer): ProxyHeader | undefined {
  const end = bytes.subarray(0, V1_BYTES).indexOf("\r\n");
  if (end < 0 && bytes.length >= V1_BYTES) throw new Error("the PROXY header is too long");
  if (end < 0) return undefined;
  const length = end + 2;
  const line = bytes.toString("latin1", 0, length);
  // The parser wants addresses even here, where the protocol has none.
  if (line.startsWith("PROXY UNKNOWN")) return { length, ip: undefined };
  const ip = V1ProxyProtocol.parse(line).source.ipAddress;
  if (!isIP(ip)) throw new Error("the PROXY header names no IP address");
  return { length, ip };
}

function parseV2(bytes: Buffer): ProxyHeader | undefined {
  if (bytes.length < V2_FIXED_BYTES) return undefined;
  const length = V2_FIXED_BYTES + bytes.readUInt16BE(V2_FIXED_BYTES - 2);
  if (length > V2_BYTES) throw new Error("the PROXY header is too long");
  if (bytes.length < length) return undefined;
  const { command, proxyAddress } = V2ProxyProtocol.parse(bytes.subarray(0, length));
  const hasIp = proxyAddress instanceof IPv4ProxyAddress || proxyAddress instanceof IPv6ProxyAddress;
  if (command !== Command.PROXY || !hasIp) return { length, ip: undefined };
  return { length, ip: ipaddr.fromByteArray([...proxyAddress.sourceAddress.address]).toString() };
}

/** Returns nothing while the header is incomplete, and throws as soon as the bytes cannot become one. */
function parseProxyHeader(bytes: Buffer): ProxyHeader | undefined {
  const agrees = (start: Buffer): boolean => start.subarray(0, bytes.length).equals(bytes.subarray(0, start.length));
  if (agrees(V1_START)) return parseV1(bytes);
  if (agrees(V2_START)) return parseV2(bytes);
  throw new Error("a trusted proxy sent no PROXY header");
}

/** Reads the header and leaves the socket paused. A bad or late header destroys the socket with the reason. */
export function readProxyHeader(socket: Socket, done: (header: ProxyHeader) => void): void {
  let bytes = Buffer.alloc(0);
  const overdue = setTimeout(() => socket.destroy(new Error("no PROXY header came in time")), HEADER_TIME);
  const receive = (chunk: Buffer): void => {
    bytes = Buffer.concat([bytes, chunk]);
    let header: ProxyHeader | undefined;
    try {
      header = parseProxyHeader(bytes);
    } catch (error) {
      socket.destroy(new Error((error as Error).message));
    }
    if (!header) return;
    clearTimeout(overdue);
    socket.pause().off("data", receive).unshift(bytes.subarray(header.length));
    done(header);
  };
  socket.on("data", receive).once("close", () => clearTimeout(overdue));
}
