import type { Showcase } from "../../play/showcase.ts";
import { LiveCanvas } from "./live-canvas.ts";

export const canvasShowcase: Showcase = {
  title: "The canvas",
  invitation: "Choose Place to add a character",
  async open(services, _theme, signal) {
    const live = services.shared(LiveCanvas);
    await live.view(signal);
    const first = live.scene;
    return first?.canvas.count ? () => (live.scene ?? first).picture : undefined;
  },
};
