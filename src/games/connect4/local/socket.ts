import { once } from "node:events";
import { rmSync } from "node:fs";
import { connect, type Server, type Socket } from "node:net";
import { causeOf, errorCode, Failure } from "../../../base/failure.ts";
import { Store } from "../../../db/store.ts";

/** Used from inside the data folder, because a socket's whole path may only be about 100 bytes long. */
const NAME = "f4.sock";

/** A connection to the server of this data folder, if one is running. */
export async function dial(folder: string): Promise<Socket | undefined> {
  try {
    process.chdir(folder);
    const socket = connect(NAME);
    await once(socket, "connect");
    return socket;
  } catch (error) {
    if (["ENOENT", "ECONNREFUSED", "ENOTSOCK"].includes(errorCode(error) ?? "")) return undefined;
    throw new Failure(`Cannot reach the socket in ${folder}: ${causeOf(error)}.`);
  }
}

/** Replaces the socket that a killed server left. The lock of the folder's own database keeps two servers from both doing that at once. */
export async function claim(folder: string, server: Server): Promise<void> {
  const store = new Store(folder);
  const claiming = store.write(async () => {
    const running = await dial(folder);
    running?.destroy();
    if (running) throw new Failure("Another F4Server is already running on this data folder; stop it first.");
    try {
      rmSync(NAME, { force: true });
      await once(server.listen(NAME), "listening");
    } catch (error) {
      throw new Failure(`Cannot make the socket ${NAME} in ${folder}: ${causeOf(error)}.`);
    }
  });
  await claiming.finally(() => store.close());
}
