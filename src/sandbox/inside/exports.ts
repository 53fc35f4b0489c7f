const HEADER_SIZE = 8;
const EXPORT_SECTION = 7;

/** A WebAssembly binary without its other exports. Each one costs time in every instance, and Python has 8,000. */
export function keepExports(binary: Buffer, names: readonly string[]): Buffer<ArrayBuffer> {
  let at = HEADER_SIZE;
  const readNumber = (): number => {
    let value = 0;
    for (let shift = 0, byte = 128; byte >= 128; shift += 7) {
      byte = binary.readUInt8(at++);
      value |= (byte & 127) << shift;
    }
    return value;
  };
  const skipSized = (): Buffer => {
    const size = readNumber();
    at += size;
    return binary.subarray(at - size, at);
  };
  while (binary.readUInt8(at++) !== EXPORT_SECTION) skipSized();
  const before = binary.subarray(0, at);
  readNumber();
  const kept: Buffer[] = [];
  for (let count = readNumber(); count > 0; count--) {
    const start = at;
    const name = skipSized().toString();
    // Its kind and its index.
    readNumber();
    readNumber();
    if (names.includes(name)) kept.push(binary.subarray(start, at));
  }
  const section = Buffer.concat([encode(kept.length), ...kept]);
  return Buffer.concat([before, encode(section.length), section, binary.subarray(at)]);
}

/** LEB128 in two bytes. */
function encode(value: number): Buffer {
  return Buffer.from([(value & 127) | 128, value >> 7]);
}
