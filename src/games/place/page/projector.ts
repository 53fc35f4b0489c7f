import { hexOf } from "../../../terminal/color.ts";
import type { ProjectorNews } from "../projector-news.ts";

const WIDTH = 12;
const HEIGHT = 24;
const canvas = document.querySelector("canvas") as HTMLCanvasElement;
const state = document.getElementById("state") as HTMLElement;
const context = canvas.getContext("2d") as CanvasRenderingContext2D;

function show({ width, height, fresh, cells }: ProjectorNews): void {
  if (fresh) Object.assign(canvas, { width: width * WIDTH, height: height * HEIGHT });
  context.font = `20px ${getComputedStyle(document.body).fontFamily}`;
  for (const [index, codePoint, rgb] of cells) {
    const x = (index % width) * WIDTH;
    const y = Math.floor(index / width) * HEIGHT;
    context.save();
    context.beginPath();
    context.rect(x, y, WIDTH, HEIGHT);
    context.clip();
    context.clearRect(x, y, WIDTH, HEIGHT);
    context.fillStyle = hexOf(rgb);
    context.fillText(String.fromCodePoint(codePoint), x, y + 19, WIDTH);
    context.restore();
  }
}

/** A browser gives up on an event stream that a proxy has answered with an error, so this starts another. */
function listen(): void {
  const events = new EventSource("projector.events");
  events.onmessage = ({ data }) => {
    state.textContent = "";
    show(JSON.parse(data));
  };
  events.onerror = () => {
    state.textContent = "(reconnecting)";
    events.close();
    setTimeout(listen, 1000);
  };
}

document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href: "projector.css" }));
listen();
