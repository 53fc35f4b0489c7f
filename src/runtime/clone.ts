/** A deep copy. Unlike `structuredClone`, it keeps each object's class. */
export function clone<Value>(value: Value, seen = new Map<unknown, unknown>()): Value {
  // A function in the state could change the original through the copy.
  if (typeof value === "function") throw new TypeError("a state that holds a function cannot be copied");
  if (typeof value !== "object" || value === null) return value;
  if (seen.has(value)) return seen.get(value) as Value;
  const remember = <Copy>(copy: Copy): Copy & Value => {
    seen.set(value, copy);
    return copy as Copy & Value;
  };
  if (Array.isArray(value)) {
    const list = remember(value.slice());
    for (let index = 0; index < list.length; index++)
      if (typeof list[index] === "object" || typeof list[index] === "function") list[index] = clone(list[index], seen);
    return list;
  }
  if (value instanceof Date) return remember(new Date(value));
  if (ArrayBuffer.isView(value)) return remember((value as unknown as Uint8Array).slice());
  if (value instanceof Set) {
    const set = remember(new Set());
    for (const item of value) set.add(clone(item, seen));
    return set;
  }
  if (value instanceof Map) {
    const map = remember(new Map());
    for (const [key, item] of value) map.set(clone(key, seen), clone(item, seen));
    return map;
  }
  const copy = remember(Object.create(Object.getPrototypeOf(value)));
  for (const [key, item] of Object.entries(value)) copy[key] = clone(item, seen);
  return copy;
}
