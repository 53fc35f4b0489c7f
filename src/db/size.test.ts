import { expect, test } from "vitest";
import { useStores } from "../../test/support/stores.ts";
import { readValue } from "./key-values.ts";
import { databaseSize } from "./size.ts";

const open = useStores();

test("the size of a database is a number of bytes", async () => {
  const store = await open();
  await store.read((database) => readValue(database, "opened"));
  expect(await databaseSize(store)).toBeGreaterThan(4096);
});
