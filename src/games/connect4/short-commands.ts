import type { ShortCommand } from "../../features/catalog/game-entry.ts";

/** The only way into `local/`, which uses sockets and files. No remote player can run a short command. */
export const shortCommands: Readonly<Record<string, ShortCommand>> = {
  F4Server: {
    define: async (program, session) => (await import("./local/server.ts")).defineServer(program, session),
  },
  F4Client: {
    define: async (program, session) => (await import("./local/client.ts")).defineClient(program, session),
  },
};
