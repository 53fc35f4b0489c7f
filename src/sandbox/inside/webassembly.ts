// Node has WebAssembly, but its types only come with those of a browser.

export interface Memory {
  readonly buffer: ArrayBuffer;
  grow(pages: number): number;
}

export interface ImportName {
  readonly module: string;
  readonly name: string;
  readonly kind: "function" | "global" | "memory" | "table";
}

declare const WebAssembly: {
  Module: { new (bytes: Uint8Array): object; imports(module: object): ImportName[] };
  Instance: new (module: object, imports: object) => { readonly exports: Record<string, unknown> };
  Memory: new (pages: { initial: number; maximum: number }) => Memory;
  Global: new (type: { value: "i32"; mutable: boolean }, value: number) => object;
};

export const { Module, Instance, Memory, Global } = WebAssembly;
