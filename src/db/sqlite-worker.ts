// libsql's calls block, for seconds when another process holds the lock. On this thread, they stop no game.
import { parentPort } from "node:worker_threads";
import { type QueryRequest, SqliteConnection } from "./sqlite-connection.ts";

const connection = new SqliteConnection();

parentPort?.on("message", (request: QueryRequest | "close") => {
  if (request !== "close") return parentPort?.postMessage(connection.answer(request));
  connection.close();
  parentPort?.close();
});
