import { formatClock } from "../../../base/numbers.ts";
import { truncate } from "../../../base/text.ts";
import type { Canvas, Color, Scene } from "../../../game/api.ts";
import { CAPACITY } from "../rules.ts";
import { DIGIT_COLORS, danger, drawLine } from "../view.ts";
import { isIn, LAST_STEP, paceAt, type Racer, type State, TICK } from "./rules.ts";

/** For how many ticks a guess or a burden is told of. */
const NEWS_STEPS = 12;
/** The least room for a name beside its line, and the size of a line in big digits with its name and border. */
const ROW_WIDTH = 19;
const CARD = { width: 40, height: 5 };

type Entry = readonly [seat: number, racer: Racer];

/** Those who are in keep their order, so that nobody has to search for a name. The last to go out follows them. */
function fieldOf({ racers }: State): Entry[] {
  return racers
    .map((racer, seat): Entry => [seat, racer])
    .sort((one, other) => (one[1].place ?? 0) - (other[1].place ?? 0));
}

/** A bar and a name for each, in as many columns as it takes. Those for whom there is no room are left out. */
function drawRows(canvas: Canvas, field: readonly Entry[], label: (seat: number) => readonly [string, Color]): void {
  const columns = Math.max(1, Math.min(Math.floor(canvas.width / ROW_WIDTH), Math.ceil(field.length / canvas.height)));
  const rows = Math.min(canvas.height, Math.ceil(field.length / columns));
  const width = Math.min(28, Math.floor(canvas.width / columns));
  const spacing = 2 * rows <= canvas.height + 1 ? 2 : 1;
  const left = (canvas.width - columns * width + 1) >> 1;
  for (const [index, [seat, racer]] of field.slice(0, columns * rows).entries()) {
    const [x, y] = [left + width * Math.floor(index / rows), spacing * (index % rows)];
    const [name, color] = label(seat);
    canvas.text(x + CAPACITY + 1, y, truncate(name, width - CAPACITY - 2), { color: isIn(racer) ? color : "muted" });
    if (!isIn(racer)) {
      canvas.text(x, y, `out, #${racer.place}`.padStart(CAPACITY), { color: "muted" });
      continue;
    }
    canvas.text(x, y, "·".repeat(racer.places).padEnd(CAPACITY, "░"), { color: "faint" });
    canvas.text(x, y, "■".repeat(racer.line.length), { color: danger(racer)[0] });
  }
}

function drawCard(card: Canvas, racer: Racer, name: string): void {
  const { line, places } = racer;
  const [color, warning] = isIn(racer) ? danger(racer) : (["muted", `out, #${racer.place}`] as const);
  card.text(0, 0, truncate(name, card.width - warning.length - 2), { color: isIn(racer) ? "text" : color, bold: true });
  card.text(card.width - warning.length - 1, 0, warning, { color, bold: true });
  for (let place = 0; place < CAPACITY; place++) {
    const digit = line[place];
    if (digit !== undefined)
      card.bigText(4 * place, 1, digit, "small", { color: isIn(racer) ? DIGIT_COLORS[digit] : "faint" });
    else if (place < places) card.text(4 * place, 3, "···", { color: "faint" });
    else for (const y of [1, 2, 3]) card.text(4 * place, y, "░░░", { color: isIn(racer) ? "red" : "faint" });
  }
}

function drawCards(canvas: Canvas, field: readonly Entry[], columns: number, names: readonly string[]): void {
  const gap = canvas.width > 2 * CARD.width + 4 ? 4 : 1;
  const area = canvas.part(Math.max(0, (canvas.width - columns * (CARD.width + gap) + gap) >> 1), 0);
  for (const [index, [seat, racer]] of field.entries()) {
    const [x, y] = [(index % columns) * (CARD.width + gap), Math.floor(index / columns) * CARD.height];
    drawCard(area.part(x, y, CARD.width), racer, names[seat] ?? "");
  }
}

/** For the big screen and for those who are out: everybody's bar, and the lines themselves once few are left. */
function drawField(canvas: Canvas, state: State, names: readonly string[], own: Racer | undefined): void {
  const field = fieldOf(state);
  const left = state.racers.filter(isIn).length;
  const heading = own?.place ? `OUT: ${own.place} OF ${field.length}` : left > 1 ? `${left} LEFT` : "OVER";
  const size = canvas.height >= 26 && canvas.measureBigText(heading, "large").width <= canvas.width ? "large" : "small";
  const { width, height } = canvas.measureBigText(heading, size);
  const big = width <= canvas.width && canvas.height >= 14;
  if (big) canvas.bigText((canvas.width - width) >> 1, 0, heading, size, { color: own?.place ? "orange" : "cyan" });
  else canvas.centre(0, heading, { color: "orange", bold: true });
  const body = canvas.part(0, big ? height + 1 : 2);
  const columns = Math.min(2, Math.floor((body.width + 1) / CARD.width));
  // Where big digits are higher than usual, a card has no room for them.
  const cards =
    canvas.measureBigText(0, "small").height > 3 ? 0 : columns * Math.floor((body.height + 1) / CARD.height);
  if (cards < Math.max(2, left)) drawRows(body, field, (seat) => [names[seat] ?? "", "text"]);
  else drawCards(body, field.slice(0, cards), columns, names);
}

function newsFor({ racers, steps }: State, seat: number, names: readonly string[]): readonly [string, Color] {
  const { lastGuess, guessedAt, burdenedAt, rival } = racers[seat] as Racer;
  const fresh = (step: number): boolean => step > 0 && steps - step < NEWS_STEPS;
  const attacker = names[racers.findIndex((other) => isIn(other) && other.rival === seat)];
  if (fresh(guessedAt) && lastGuess?.removed === 0) return [`No ${lastGuess.digit}: a place closes`, "red"];
  if (fresh(guessedAt) && lastGuess && lastGuess.removed > 1)
    return [`${lastGuess.removed} × ${lastGuess.digit}! That hits ${names[rival]}`, "green"];
  if (fresh(burdenedAt)) return [`Hit by ${attacker}!`, "orange"];
  return [lastGuess ? `Clear copies to hit ${names[rival]}` : "Type the digits that you see", "muted"];
}

function drawOwn(area: Canvas, state: State, seat: number, names: readonly string[], large: boolean): void {
  const own = state.racers[seat] as Racer;
  const [color, warning] = danger(own);
  const height = large ? 16 : area.width >= 71 ? 9 : area.measureBigText(0, "small").height + 4;
  const box = area.part(0, 1, area.width, height);
  const inside = box.box(warning, color);
  drawLine(inside.width >= 39 ? inside : box, own);
  const [news, tone] = newsFor(state, seat, names);
  area.centre(height + 1, news, { color: tone, bold: tone !== "muted" });
  const others = fieldOf(state).filter(([other]) => other !== seat && other !== own.rival);
  drawRows(area.part(0, height + 3), [[own.rival, state.racers[own.rival] as Racer], ...others], (other) =>
    other === own.rival ? [`▸ ${names[other]}`, "accent"] : [names[other] ?? "", "text"],
  );
}

export function drawRace(canvas: Canvas, state: State, { seat, names }: Scene): void {
  const own = seat === undefined ? undefined : state.racers[seat];
  const playing = seat !== undefined && own !== undefined && isIn(own);
  const large = playing && canvas.width >= 135 && canvas.height >= 34;
  const area = canvas.centred(large ? 170 : playing ? 80 : 90, large ? 40 : 30);
  area.centred(area.width - 2, area.height).status("DIGITS RACE", "cyan", {
    Left: `${state.racers.filter(isIn).length}/${state.racers.length}`,
    Time: formatClock((LAST_STEP - state.steps) * TICK),
    Pace: `${paceAt(state.steps).toFixed(1)}/s`,
  });
  if (playing) drawOwn(area, state, seat, names, large);
  else drawField(area.part(0, area.height >= 22 ? 2 : 1), state, names, own);
}
