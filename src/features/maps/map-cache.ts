import type { Services } from "../../session/services.ts";
import { loadLines, type StoredMap } from "./store/maps.ts";

type Lines = readonly string[];

/** A weak cache of the maps in play in this process. No entry goes stale, since a replaced map gets a new ID. */
export class MapCache {
  readonly #loading = new Map<number, Promise<Lines>>();
  readonly #loaded = new Map<number, WeakRef<Lines>>();

  constructor(readonly services: Services) {}

  async lines(map: StoredMap): Promise<Lines> {
    const known = this.#loaded.get(map.id)?.deref() ?? this.#loading.get(map.id);
    if (known) return known;
    const loading = loadLines(this.services.store, map);
    this.#loading.set(map.id, loading);
    const lines = await loading.finally(() => this.#loading.delete(map.id));
    for (const [id, other] of this.#loaded) if (!other.deref()) this.#loaded.delete(id);
    this.#loaded.set(map.id, new WeakRef(lines));
    return lines;
  }
}
