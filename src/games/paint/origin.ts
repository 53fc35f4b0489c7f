import type { MapVersion } from "./own-maps.ts";
import type { DraftOrigin } from "./store/drafts.ts";
import type { DrawingVersion } from "./store/drawings.ts";

/** A file on the host, with its stamp when last seen. A file that did not exist has no stamp. */
interface FileHome {
  readonly path: string;
  readonly stamp: string | undefined;
}

/** A name in the gallery. Its version counts as published only once the player has agreed to save in public. */
interface GalleryHome {
  readonly name: string;
  readonly version?: DrawingVersion;
}

export type Home = FileHome | GalleryHome;

/**
 * The sources of an open drawing, at the versions that were opened. A save replaces only those versions without asking.
 */
export interface Origin {
  /** Where the drawing is saved. */
  readonly home?: Home;
  /** The published map or level that is being edited. */
  readonly map?: MapVersion;
  /** The ID of another player's drawing, if this is a copy. */
  readonly copyOf?: number;
}

export function fileOf({ home }: Origin): FileHome | undefined {
  return home && "path" in home ? home : undefined;
}

export function galleryOf({ home }: Origin): GalleryHome | undefined {
  return home && "name" in home ? home : undefined;
}

/** Empty for a drawing that has no name yet. */
export function titleOf(origin: Origin): string {
  return fileOf(origin)?.path.replace(/.*[\\/]/, "") ?? galleryOf(origin)?.name ?? origin.map?.name ?? "";
}

export function columnsOf(origin: Origin): DraftOrigin {
  const file = fileOf(origin);
  const gallery = galleryOf(origin);
  return {
    path: file?.path ?? null,
    stamp: file?.stamp ?? null,
    name: gallery?.name ?? null,
    drawing_id: gallery?.version?.id ?? origin.copyOf ?? null,
    drawing_revision: gallery?.version?.revision ?? null,
    map_id: origin.map?.id ?? null,
    map_name: origin.map?.name ?? null,
  };
}

/** Revisions start at 1, so a save against this revision always asks first. */
const UNKNOWN_REVISION = 0;

export function originOf({ path, stamp, name, drawing_id, drawing_revision, map_id, map_name }: DraftOrigin): Origin {
  const map = map_id === null ? undefined : { id: map_id, name: map_name ?? "" };
  if (path !== null) return { home: { path, stamp: stamp ?? undefined }, map };
  if (name === null) return { map, copyOf: drawing_id ?? undefined };
  const version =
    drawing_id === null
      ? undefined
      : { id: drawing_id, revision: drawing_revision ?? UNKNOWN_REVISION, published: false };
  return { home: { name, version }, map };
}

/** Whether a draft has the same file, drawing or map as its source. All drafts without a source match each other. */
export function sameSource(draft: DraftOrigin, origin: Origin): boolean {
  const { path, name, drawing_id, map_id } = columnsOf(origin);
  if (path !== null) return draft.path === path;
  if (drawing_id !== null) return draft.drawing_id === drawing_id;
  return (
    draft.path === null && draft.name === name && (name !== null || (draft.map_id === map_id && !draft.drawing_id))
  );
}
