import { expect, test } from "vitest";
import { Grid } from "../terminal/grid.ts";
import { Pool } from "./pool.ts";

test("jobs that are given up before their turn never reach a thread", async () => {
  const pool = new Pool("art-worker.cjs", 1);
  const { signal } = new AbortController();
  const leaving = new AbortController();
  const sent = [];
  // A job is read when it is copied to its thread.
  const job = (name) => ({
    grid: new Grid(1, 1),
    get note() {
      return sent.push(name);
    },
  });
  const results = Promise.allSettled([
    pool.run("png", job("first"), signal),
    pool.run("png", job("given up"), leaving.signal),
    pool.run("png", job("last"), signal),
  ]);
  leaving.abort();
  expect((await results).map(({ status }) => status)).toEqual(["fulfilled", "rejected", "fulfilled"]);
  expect([...new Set(sent)]).toEqual(["first", "last"]);
});
