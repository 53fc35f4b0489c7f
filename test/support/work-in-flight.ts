// Work that needs real time but none of the arcade's: queries, jobs on other threads, calls into the sandbox, files and turns
// of the event loop. What comes over any other socket, or from any other process, cannot be seen from here.
import { Gunzip, Gzip } from "node:zlib";
import pg from "pg";
import { WorkerDriver } from "../../src/db/sqlite-driver.ts";
import { Store } from "../../src/db/store.ts";
import { Lanes } from "../../src/sandbox/games/lanes.ts";
import { SandboxedBot } from "../../src/sandbox/sandbox.ts";
import { Pool } from "../../src/workers/pool.ts";

/** The kinds of Node's active resources that end by themselves: `setImmediate`, and requests to the file system. */
const PASSING = /^(Immediate|FSReq|CloseReq|FileHandleCloseReq)/;

/** Counts the whole process's work, from when it is made until `stop`. */
export class WorkInFlight {
  #unfinished = 0;
  /** The open connections to PostgreSQL that listen for notifications. */
  #listeners = new Set();
  /** Whether anything was sent to PostgreSQL since the listeners last caught up. */
  #mayBeNotified = false;
  #query = pg.Client.prototype.query;
  #wake = () => {};
  #waiting;
  #restores = [];

  constructor() {
    const promised = (result) => result;
    const asked = (result, client, [text]) => {
      this.#mayBeNotified = true;
      if (/^listen |;listen /.test(text) && !this.#listeners.has(client))
        this.#listeners.add(client.once("end", () => this.#listeners.delete(client)));
      return result;
    };
    const closed = (stream) => new Promise((resolve) => stream.once("close", resolve));
    this.#count(WorkerDriver, "executeQuery", promised);
    this.#count(WorkerDriver, "destroy", promised);
    this.#count(Store, "rest", promised);
    this.#count(Pool, "run", promised);
    this.#count(SandboxedBot, "call", promised);
    this.#count(Lanes, "call", promised);
    this.#count(pg.Pool, "connect", promised);
    this.#count(pg.Client, "connect", promised);
    this.#count(pg.Client, "query", asked);
    this.#count(Gzip, "end", closed);
    this.#count(Gunzip, "end", closed);
  }

  stop() {
    for (const restore of this.#restores) restore();
  }

  /** Resolves once nothing is in flight. Callers share one wait, or each would take the other's turns for work. */
  finished() {
    this.#waiting ??= new Promise((resolve) => {
      // Between two immediates, every promise and `nextTick` has had its turn.
      const look = () => {
        if (this.#unfinished > 0) this.#wake = lookAgain;
        else if (process.getActiveResourcesInfo().some((kind) => PASSING.test(kind))) lookAgain();
        else if (this.#mayBeNotified) this.#hearNotifications().then(lookAgain);
        else {
          this.#waiting = undefined;
          resolve();
        }
      };
      const lookAgain = () => {
        this.#wake = () => {};
        setImmediate(look);
      };
      lookAgain();
    });
    return this.#waiting;
  }

  /** Each call of that method is in flight until the promise that `endOf` makes of its result has settled. */
  #count({ prototype }, name, endOf) {
    const method = prototype[name];
    const end = () => --this.#unfinished === 0 && this.#wake();
    const begin = (result, receiver, args) => {
      this.#unfinished++;
      Promise.resolve(endOf(result, receiver, args)).then(end, end);
      return result;
    };
    prototype[name] = function (...args) {
      return begin(method.apply(this, args), this, args);
    };
    this.#restores.push(() => (prototype[name] = method));
  }

  /** A round trip on each listening connection. PostgreSQL answers only after the notifications that it owes. */
  #hearNotifications() {
    this.#mayBeNotified = false;
    return Promise.allSettled(Array.from(this.#listeners, (client) => this.#query.call(client, "select 1")));
  }
}
