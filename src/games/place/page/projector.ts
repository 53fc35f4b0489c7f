import { fillCells, fontFor, paintCharacter } from "../../../art/cell-painter.ts";
import { clamp } from "../../../base/numbers.ts";
import { hexOf } from "../../../terminal/color.ts";
import type { ProjectorUpdate } from "../projector-update.ts";

type Cell = ProjectorUpdate["cells"][number];

const PAPER = "#000";
/** A terminal's cell is twice as high as wide. It is stretched this far, to fill the screen. */
const FLATTEST = 1;
const TALLEST = 3;
const canvas = document.querySelector("canvas") as HTMLCanvasElement;
const state = document.getElementById("state") as HTMLElement;
const context = canvas.getContext("2d") as CanvasRenderingContext2D;
const known = new Map<number, Cell>();
let size = { width: 1, height: 1 };
let cell = size;

function paint([index, codePoint, rgb]: Cell): void {
  const x = index % size.width;
  const y = Math.floor(index / size.width);
  context.save();
  context.beginPath();
  const left = Math.round(x * cell.width);
  const top = Math.round(y * cell.height);
  context.rect(left, top, Math.round((x + 1) * cell.width) - left, Math.round((y + 1) * cell.height) - top);
  context.clip();
  context.fillStyle = PAPER;
  fillCells(context, cell, x, y, 1);
  context.fillStyle = hexOf(rgb);
  paintCharacter(context, cell, x, y, String.fromCodePoint(codePoint));
  context.restore();
}

function paintAll(): void {
  canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
  canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
  const widest = canvas.width / size.width;
  const highest = canvas.height / size.height;
  const shape = clamp(highest / widest, FLATTEST, TALLEST);
  const width = Math.min(widest, highest / shape);
  cell = { width, height: width * shape };
  context.translate((canvas.width - size.width * cell.width) >> 1, (canvas.height - size.height * cell.height) >> 1);
  context.font = fontFor(cell, getComputedStyle(document.body).fontFamily);
  context.textAlign = "center";
  context.textBaseline = "middle";
  context.fillStyle = PAPER;
  context.fillRect(0, 0, Math.round(size.width * cell.width), Math.round(size.height * cell.height));
  for (const one of known.values()) paint(one);
}

function show({ width, height, fresh, cells }: ProjectorUpdate): void {
  if (fresh) known.clear();
  for (const one of cells) known.set(one[0], one);
  size = { width, height };
  if (fresh) paintAll();
  else for (const one of cells) paint(one);
}

/** A browser does not reconnect after a proxy answers with an error, so this opens a new stream itself. */
function listen(): void {
  const events = new EventSource(`projector.events${location.search}`);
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

// Until the style sheet is there, the canvas is as large as its pixels, and would grow with each painting.
function start(): void {
  new ResizeObserver(paintAll).observe(canvas);
  listen();
}

document.head.append(
  Object.assign(document.createElement("link"), { rel: "stylesheet", href: "projector.css", onload: start }),
);
