// The program runs as a cached script, in which `import()` is not available. This is built alone, and Node loads it.
export function nativeImport(url: string): Promise<{ readonly default?: unknown }> {
  return import(url);
}
