import fc from "fast-check";
import { expect, test } from "vitest";
import { Grid } from "../terminal/grid.ts";
import { Pane } from "../terminal/pane.ts";
import { columns, page, rows } from "./layout.ts";

const paneOf = (width, height) => new Pane(new Grid(0, 0), 3, 5, width, height);
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const isFixed = (size) => typeof size === "number";
const sizes = fc.array(fc.oneof(fc.nat(30), fc.record({ flex: fc.integer({ min: 1, max: 50 }) })), {
  minLength: 1,
  maxLength: 6,
});

test.each([
  ["rows", rows, "top", "height"],
  ["columns", columns, "left", "width"],
])("%s lie in order inside their pane, and share all that the fixed sizes leave", (_, split, start, length) => {
  fc.assert(
    fc.property(fc.nat(200), sizes, fc.nat(3), (total, wanted, gap) => {
      const whole = paneOf(total, total);
      const parts = split(whole, wanted, gap);
      let end = whole[start];
      for (const part of parts) {
        expect(part[start]).toBeGreaterThanOrEqual(end);
        expect(part[length]).toBeGreaterThanOrEqual(0);
        end = part[start] + part[length];
      }
      expect(end).toBeLessThanOrEqual(whole[start] + total);
      const spare = total - sum(wanted.filter(isFixed)) - gap * (wanted.length - 1);
      if (spare < 0) return;
      const shares = sum(wanted.map((size) => size.flex ?? 0));
      for (const [index, size] of wanted.entries()) {
        if (isFixed(size)) expect(parts[index][length]).toBe(size);
        else expect(Math.abs(parts[index][length] - (spare * size.flex) / shares)).toBeLessThan(2);
      }
      if (shares > 0) expect(end).toBe(whole[start] + total);
    }),
  );
});

test("a page is all of a small window, and grows in the middle of a larger one", () => {
  fc.assert(
    fc.property(fc.nat(400), fc.nat(150), (width, height) => {
      const inner = page(paneOf(width, height));
      const larger = page(paneOf(width + 2, height + 2));
      expect(inner.width).toBeGreaterThanOrEqual(Math.min(width, 80));
      expect(inner.height).toBeGreaterThanOrEqual(Math.min(height, 23));
      expect([larger.width > inner.width, larger.height > inner.height]).toEqual([true, true]);
      expect(Math.abs(2 * (inner.left - 3) + inner.width - width)).toBeLessThanOrEqual(1);
    }),
  );
});
