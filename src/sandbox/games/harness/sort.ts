// Games often shuffle by sorting with a comparison that draws random numbers. The result then depends on the order in which
// the engine compares. So short lists are sorted here as in Node, where authors test their games, and where they ran up to
// release 0.2.0: the first run is found, and the rest is inserted by binary search.

type Compare = (one: unknown, other: unknown) => number;

const SHORT = 64;

function insertionSort(list: unknown[], compare: Compare): unknown[] {
  const falls = compare(list[1], list[0]) < 0;
  let run = 2;
  while (run < list.length && compare(list[run], list[run - 1]) < 0 === falls) run++;
  if (falls) list.splice(0, run, ...list.slice(0, run).reverse());
  for (; run < list.length; run++) {
    const item = list[run];
    let [low, high] = [0, run];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (compare(item, list[middle]) < 0) high = middle;
      else low = middle + 1;
    }
    list.copyWithin(low + 1, low, run)[low] = item;
  }
  return list;
}

export function sortAsNodeDoes(): void {
  const native = Array.prototype.sort;
  function sort(this: unknown[], compare?: Compare): unknown[] {
    const short = Array.isArray(this) && this.length > 1 && this.length < SHORT && !this.includes(undefined);
    return short && typeof compare === "function" ? insertionSort(this, compare) : native.call(this, compare);
  }
  function toSorted(this: unknown[], compare?: Compare): unknown[] {
    return sort.call(Array.from(this), compare);
  }
  Object.defineProperties(Array.prototype, { sort: { value: sort }, toSorted: { value: toSorted } });
}
