// Tells whether two files of a game have the same rules. The hash covers the syntax of all that the rules can reach, so it
// stays the same when comments, spacing, the picture, the keys or the bots change. Where it is unsure, it covers more.

import { createHash } from "node:crypto";
import { type AnyNode, type ObjectExpression, parse } from "acorn";

/** The fields that cannot make the same moves give another game. */
const LOOK = [
  ...["id", "title", "tagline", "color", "help", "hints", "pad", "seatColors"],
  ...["draw", "summary", "demo", "key", "cursor", "ask", "view", "legal", "bot"],
];
const SPELLING = new Set(["start", "end", "raw", "shorthand", "method"]);

function* walk(value: unknown): Generator<AnyNode> {
  if (typeof value !== "object" || value === null) return;
  if ("type" in value) yield value as AnyNode;
  for (const part of Object.values(value)) yield* walk(part);
}

/** The names of the variables that the code mentions, and of the fields that it reads from the game itself, after a dot. */
function mentions(node: AnyNode, self: string | undefined): string[] {
  const nodes = [...walk(node)];
  const fields = new Set(
    nodes.flatMap((one) => {
      if (one.type === "MemberExpression" && !one.computed) return one.property;
      return one.type === "Property" && !one.computed && !one.shorthand ? one.key : [];
    }),
  );
  return nodes.flatMap((one) => {
    if (one.type === "Identifier") return fields.has(one) ? [] : one.name;
    if (one.type !== "MemberExpression" || one.property.type !== "Identifier") return [];
    const { object } = one;
    const own = object.type === "ThisExpression" || (object.type === "Identifier" && object.name === self);
    return own ? `.${one.property.name}` : [];
  });
}

/** A piece of the file, which counts if it has no `names` or if a piece that counts mentions one of them. */
interface Piece {
  readonly node: AnyNode;
  readonly names: readonly string[];
}

function piecesOf(statement: AnyNode): Piece[] {
  const node = (statement.type === "ExportNamedDeclaration" && statement.declaration) || statement;
  if (node.type === "VariableDeclaration")
    return node.declarations.map((one) => ({ node: one, names: mentions(one.id, undefined) }));
  const named = node.type === "FunctionDeclaration" || node.type === "ClassDeclaration";
  return node.type === "EmptyStatement" ? [] : [{ node, names: named && node.id ? [node.id.name] : [] }];
}

function fieldsOf({ properties }: ObjectExpression): Piece[] {
  return properties.map((node) => {
    const key = node.type === "Property" && !node.computed ? node.key : undefined;
    const name = key?.type === "Identifier" ? key.name : key?.type === "Literal" ? String(key.value) : "";
    return { node, names: LOOK.includes(name) ? [`.${name}`] : [] };
  });
}

export function hashRules(code: string): string {
  const { body } = parse(code, { ecmaVersion: "latest", sourceType: "module" });
  const exported = body.find((node) => node.type === "ExportDefaultDeclaration")?.declaration;
  const self = exported?.type === "Identifier" ? exported.name : undefined;
  const pieces = body.flatMap(piecesOf).flatMap((piece) => {
    const { node, names } = piece;
    const isGame = self !== undefined && node.type === "VariableDeclarator" && names.includes(self);
    const game = isGame ? node.init : node.type === "ExportDefaultDeclaration" ? node.declaration : undefined;
    return game?.type === "ObjectExpression" ? fieldsOf(game) : piece;
  });
  const counted = new Set(pieces.filter(({ names }) => names.length === 0));
  const byName = new Map(pieces.flatMap((piece) => piece.names.map((name) => [name, piece] as const)));
  // A set is also walked through what is added to it meanwhile.
  for (const { node } of counted) {
    for (const name of mentions(node, self)) {
      const piece = byName.get(name);
      if (piece) counted.add(piece);
    }
  }
  const syntax = pieces.filter((piece) => counted.has(piece)).map(({ node }) => node);
  const plain = (key: string, value: unknown): unknown =>
    SPELLING.has(key) ? undefined : typeof value === "bigint" ? `${value}` : value;
  return createHash("sha256").update(JSON.stringify(syntax, plain)).digest("hex");
}
