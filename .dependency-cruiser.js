// Who may import what. Imports of types count too. scripts/guards.js checks these rules, and those about globals.

/** A feature's store has its data and services. It draws nothing, and knows no session. */
const STORES = "features/[^/]+/store";
const FOUNDATION = ["base", "terminal", "formats", "workers", "sandbox", "db", "ui", "game", "runtime"];

/** Each part of src, and the others that it may import. */
const LAYERS = {
  base: [],
  game: [],
  terminal: ["base"],
  formats: ["base"],
  workers: ["base"],
  sandbox: ["base", "terminal", "ui", "game", "runtime"],
  db: ["base"],
  transports: ["base", "terminal"],
  ui: ["base", "terminal"],
  art: ["base", "terminal", "formats", "workers", "ui"],
  runtime: ["base", "terminal", "db", "ui", "game"],
  [STORES]: ["base", "workers", "sandbox", "db", "game", "runtime"],
  session: [...FOUNDATION, STORES],
  features: [...FOUNDATION, "art", "session", "transports"],
  games: [...FOUNDATION, "art", "session", "features"],
  app: [...FOUNDATION, "art", "session", "transports", "features", "games"],
};

/** Code that only the machine's owner starts. It may use files, processes and the network. */
export const OWNER_CODE = [
  "^src/app/(cli|server)/",
  "^src/transports/",
  "^src/(games|features)/[^/]+/local/",
  "^src/db/(backup|restore|in-use|replace-file|size)\\.ts$",
];

const DRIVERS = "^src/db/(sqlite|postgres)[^/]*\\.ts$";

/** These use the machine on behalf of all players, and only for the database, the build's own files, threads and the sandbox. */
export const GATES = [
  DRIVERS,
  "^src/db/store\\.ts$",
  "^src/base/assets\\.ts$",
  "^src/workers/pool\\.ts$",
  "^src/sandbox/",
];

/** Code that runs in a browser. */
export const PAGES = "^src/games/[^/]+/page/";

const API_ONLY = "^src/games/digits/(game|rules|view)\\.ts$";

const HARMLESS_BUILTINS = "^(node:)?(buffer|crypto|events|path|stream|string_decoder|timers/promises|util|zlib)$";

/** A package is added here once it is known that our use of it touches neither files, processes nor the network. */
const HARMLESS_PACKAGES = [
  "@streamparser/json",
  "commander",
  "csv-parse",
  "csv-stringify",
  "edmonds-blossom",
  "fast-png",
  "get-east-asian-width",
  "hono/dist/index.js",
  "iconv-lite",
  "jsonc-parser",
  "kysely",
  "obscenity",
  "omggif",
  "opentype.js",
  "openskill",
  "p-limit",
  "shlex",
  "split2",
  "uqr",
  "zod",
];

const rule = (name, from, to) => ({ name, severity: "error", from, to });

export default {
  forbidden: [
    rule("no-cycle", {}, { circular: true }),
    rule("resolvable", {}, { couldNotResolve: true }),
    rule("known-layer", { path: `^src/(?!(${Object.keys(LAYERS).join("|")})/)` }, {}),
    ...Object.entries(LAYERS).map(([layer, below]) =>
      rule("layers", { path: `^src/${layer}/` }, { path: "^src/", pathNot: `^src/(${[layer, ...below].join("|")})/` }),
    ),
    rule("api-has-no-packages", { path: "^src/game/" }, { pathNot: "^src/" }),
    // This game shows that the API is enough.
    rule("api-only", { path: API_ONLY }, { pathNot: ["^src/game/api\\.ts$", API_ONLY] }),
    rule("games-apart", { path: "^src/games/([^/]+)/" }, { path: "^src/games/", pathNot: "^src/games/$1/" }),
    rule("only-the-list-imports-games", { pathNot: "^src/(games/|app/games\\.ts$)" }, { path: "^src/games/" }),
    rule(
      "no-machine-access",
      { pathNot: [...OWNER_CODE, ...GATES] },
      {
        pathNot: [
          "^src/",
          "^package\\.json$",
          HARMLESS_BUILTINS,
          `(^|/)node_modules/(${HARMLESS_PACKAGES.join("|")})(/|$)`,
        ],
      },
    ),
    rule(
      "no-owner-code",
      { pathNot: [...OWNER_CODE, "^src/games/[^/]+/short-commands\\.ts$"] },
      // That file only describes a visit.
      { path: OWNER_CODE, pathNot: "^src/transports/gateway\\.ts$" },
    ),
    rule(
      "no-owner-code",
      { path: "^src/games/([^/]+)/short-commands\\.ts$" },
      { path: OWNER_CODE, pathNot: "^src/games/$1/local/" },
    ),
    // A player's bot is reached only down their own connection.
    rule(
      "tunnel-has-no-sockets",
      { path: "^src/transports/(ssh/tunnel|ssh/link-watch|http-exchange)\\.ts$" },
      {
        pathNot: [
          "^src/(base/|transports/(limits|ssh/link-watch|http-exchange)\\.ts$)",
          "^(node:)?(events|http|stream)$",
          "/ssh2/",
        ],
      },
    ),
    rule("sandbox-has-one-door", { pathNot: "^src/sandbox/" }, { path: "^src/sandbox/(?!sandbox\\.ts$)" }),
    rule("drivers-behind-the-store", { pathNot: [...OWNER_CODE, DRIVERS, "^src/db/store\\.ts$"] }, { path: DRIVERS }),
  ],
  options: {
    // dependency-cruiser cannot use TypeScript 7's parser.
    parser: "swc",
    doNotFollow: { path: "node_modules" },
    enhancedResolveOptions: { exportsFields: ["exports"], conditionNames: ["import", "require", "node", "default"] },
  },
};
