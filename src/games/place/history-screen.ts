import { coalesce } from "../../base/coalesce.ts";
import { clamp, formatNumber } from "../../base/numbers.ts";
import type { Session } from "../../session/session.ts";
import { arrowOf, directionOf, keyName, type Point } from "../../terminal/input.ts";
import type { Pane } from "../../terminal/pane.ts";
import { Camera } from "../../ui/camera.ts";
import { drawMeter } from "../../ui/frame.ts";
import { steeringLabel } from "../../ui/key-map.ts";
import type { ScreenMaker } from "../../ui/screen.ts";
import { offerExport } from "./exports.ts";
import { advance, loadMoment, PAGE } from "./store/canvases.ts";
import { CanvasScene, cellOnMap, drawScene, type Layout, layoutOf } from "./view.ts";

const FRAME = 100;
/** Placements for each step or frame. */
const STRIDES = [1, 3, 10, 30, 100, 300, 1000, 3000, 10_000];

function trackOf({ bottom }: Layout): Pane {
  return bottom.part(8, 0, bottom.width - 8, 1);
}

export function timeMachine(session: Session, present: CanvasScene, focus: Point): ScreenMaker<void> {
  return (view) => {
    const { canvas } = present;
    const layout = (): Layout => layoutOf(session.screens.body, canvas);
    const camera = new Camera(
      () => canvas,
      () => layout().sheet,
    );
    let scene = present;
    let target = canvas.count;
    let playing = false;
    let stride = Math.max(
      0,
      STRIDES.findLastIndex((size) => size <= canvas.count / 100),
    );
    let stopPlaying = (): void => {};
    const load = coalesce(() =>
      session.services.store.read(async (database) => {
        const number = target;
        const old = scene.moment;
        const near = scene !== present && number >= old.number && number - old.number <= 2 * PAGE;
        const moment = near ? old : await loadMoment(database, canvas, number);
        await advance(database, moment, number);
        scene = new CanvasScene(canvas, moment);
      }),
    );
    const go = (number: number): void => {
      target = clamp(Math.round(number), 0, canvas.count);
      playing &&= target < canvas.count;
      view.run(async () => {
        await load();
        stopPlaying();
        if (playing) stopPlaying = view.after(FRAME, () => playing && go(target + (STRIDES[stride] ?? 1)));
      });
    };
    camera.centreOn(focus);
    go(target);
    return {
      mouse: "drags",
      hints: [
        ["Space", "play"],
        ["←→", "step"],
        ["↑↓", "speed"],
        [steeringLabel(session.screens.keys), "look"],
        ["Esc", "back"],
        ["E", "export"],
      ],
      help: [
        "The whole history of the canvas. The digits jump to that tenth of it, and you can click or drag on the line of time, the canvas and the minimap.",
        `This is canvas ${canvas.id}. The number at the top is the step that commands take: --canvas ${canvas.id} --step N.`,
      ],
      input(input) {
        const key = keyName(input);
        const arrow = arrowOf(input);
        const direction = directionOf(input);
        const { map, sheet } = layout();
        const track = trackOf(layout());
        if (input.type === "mouse" && camera.followDrag(input, sheet)) {
          const { x, y } = camera.corner;
          camera.moveTo({ x: x + (sheet.width >> 1), y: y + (sheet.height >> 1) });
        } else if (input.type === "mouse") {
          if (input.button !== "left") camera.steer(input);
          else if (track.contains(input.x, input.y)) go((canvas.count * (input.x - track.left)) / (track.width - 1));
          else if (map?.contains(input.x, input.y)) camera.centreOn(cellOnMap(map, canvas, input));
        } else if (key === "escape") view.close();
        else if (key === " " || key === "enter") {
          playing = !playing;
          go(playing && target === canvas.count ? 0 : target);
        } else if (arrow === "up" || arrow === "down")
          stride = clamp(stride + (arrow === "up" ? 1 : -1), 0, STRIDES.length - 1);
        else if (arrow) {
          playing = false;
          go(target + (arrow === "left" ? -1 : 1) * (STRIDES[stride] ?? 1));
        } else if (direction) camera.steer({ type: "key", name: `shift+${direction}` });
        else if (/^\d$|^home$|^end$/.test(key))
          go(key === "end" ? canvas.count : (canvas.count * (Number(key) || 0)) / 10);
        else if (key === "e") {
          playing = false;
          view.run(() => session.screens.attempt(() => offerExport(session, scene.moment)));
        }
        camera.centreOn(camera.cursor);
      },
      draw(pane, theme) {
        const parts = layoutOf(pane, canvas);
        const { number, time } = scene.moment;
        const wide = parts.top.width >= 60;
        drawScene(parts, theme, scene, camera.corner);
        if (wide) parts.top.text(0, 0, "TIME MACHINE", { fg: theme.purple, bold: true });
        const when = number === 0 ? "" : `  ${new Date(time).toISOString().slice(0, 19)}Z`;
        parts.top.right(0, `${formatNumber(number)}${wide ? ` of ${formatNumber(canvas.count)}` : ""}${when}`, {
          fg: theme.text,
        });
        parts.bottom.text(0, 0, `${playing ? "▶" : "+"}${STRIDES[stride]}`, { fg: theme.accent, bold: true });
        drawMeter(trackOf(parts), theme, canvas.count === 0 ? 1 : number / canvas.count, theme.accent);
      },
    };
  };
}
