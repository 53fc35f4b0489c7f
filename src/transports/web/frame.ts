// The global `Buffer` is a getter, which would be called for each frame.
import { Buffer } from "node:buffer";

const FINAL_BINARY = 0x82;

/**
 * A binary WebSocket message (RFC 6455, section 5.2) in one buffer. The library writes its header and its data as two,
 * which costs a tenth more for each frame of a game.
 */
export function binaryFrame(data: string | Buffer): Buffer {
  const length = typeof data === "string" ? Buffer.byteLength(data) : data.length;
  const start = length < 126 ? 2 : length < 65_536 ? 4 : 10;
  const frame = Buffer.allocUnsafe(start + length);
  frame[0] = FINAL_BINARY;
  frame[1] = start === 2 ? length : start === 4 ? 126 : 127;
  if (start === 4) frame.writeUInt16BE(length, 2);
  if (start === 10) frame.writeBigUInt64BE(BigInt(length), 2);
  if (typeof data === "string") frame.write(data, start);
  else frame.set(data, start);
  return frame;
}
