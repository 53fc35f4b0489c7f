import type { GameEntry } from "../../features/catalog/game-entry.ts";
import type { Session } from "../../session/session.ts";
import { canvasScreen } from "./canvas-screen.ts";
import { definePlaceAdmin, definePlaceCommands } from "./commands.ts";
import { LiveCanvas } from "./live-canvas.ts";
import { placeModeration } from "./moderation.ts";
import { paceOptions } from "./options.ts";
import { addPlaceRoutes } from "./pages.ts";
import { placePreview } from "./preview.ts";
import { canvasShowcase } from "./showcase.ts";
import { waitOf } from "./store/placements.ts";
import { placeStorage } from "./store/tables.ts";

function openCanvas(session: Session): Promise<void> {
  return session.screens.fullScreen(async () => {
    const live = session.services.shared(LiveCanvas);
    const left = new AbortController();
    const placer = { player: await session.principal.player(), address: session.principal.limits?.address };
    try {
      const [wait] = await Promise.all([waitOf(session.services.store, placer, live.pace), live.view(left.signal)]);
      if (live.scene) await session.screens.show(canvasScreen(session, live, live.scene, placer, wait));
    } finally {
      left.abort();
    }
  });
}

export const place: GameEntry = {
  id: "place",
  title: "Place",
  tagline: "One canvas, a character at a time.",
  color: "purple",
  definitions: [],
  unscored: "Place keeps no scores.",
  storage: placeStorage,
  preview: placePreview,
  showcase: canvasShowcase,
  open: openCanvas,
  navigation: [{ label: "Canvas", path: "projector" }],
  routes: addPlaceRoutes,
  screenPaths: ["/projector", "/projector.events"],
  serveOptions: paceOptions,
  moderation: placeModeration,
  administer: definePlaceAdmin,

  define(command, session) {
    definePlaceCommands(
      command.action(() => openCanvas(session)),
      session,
    );
  },
};
