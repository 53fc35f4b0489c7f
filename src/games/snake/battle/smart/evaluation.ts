import type { Territory } from "./territory.ts";

/** What each thing is worth. Length counts far more than room: the longer snake wins every meeting of heads, and so gets the room too. */
export const WORTH = {
  cell: 10,
  /** More for a cell that a tail will leave, since following a tail can go on for ever. */
  trail: 10,
  meal: 40,
  stepToMeal: 20,
  /** For each turn that a meal comes earlier. */
  haste: 60,
  piece: 300,
  /** Shared out over the pieces of a lead, most of it to the first few. */
  lead: 800,
  shutIn: 500,
  starving: 40,
  rival: 600,
} as const;

/** The width plus the height of the board that these figures are for. */
const USUAL_SPAN = 22;
/** Food that is further away, or is another's, counts as being this far. */
const MEAL_SIGHT = 16;
/** The health that a snake likes to have left when it comes to its food. */
const RESERVE = 15;

/** How well one snake stands, apart from its length. One that is not racing wants food only when it is hungry. */
function standing(territory: Territory, seat: number, racing: boolean): number {
  const { model, room, trail, meals, nearestMeal, wayOut } = territory;
  const cells = room[seat] ?? 0;
  if (model.hunger === 0) return WORTH.cell * cells;
  // On a larger board food is further off, and one step wins so many cells that a snake would starve for them.
  const scale = Math.max(1, (model.ground.width + model.ground.height) / USUAL_SPAN);
  const steps = Math.min(MEAL_SIGHT * scale, nearestMeal[seat] ?? 0);
  let value = (WORTH.cell * cells + WORTH.trail * (trail[seat] ?? 0)) / (scale * scale);
  if (racing) value += WORTH.meal * (meals[seat] ?? 0) - WORTH.stepToMeal * steps;
  if ((wayOut[seat] ?? 0) > cells + 1) value -= WORTH.shutIn;
  return Math.trunc(value - WORTH.starving * Math.max(0, steps + RESERVE * scale - (model.healths[seat] ?? 0)));
}

/** What a surveyed position is worth to the territory's own snake. */
export function evaluate(territory: Territory): number {
  const { model, seat } = territory;
  let rivals = 0;
  let theirs = 0;
  let longest = 0;
  for (let other = 0; other < model.seats; other++) {
    if (other === seat || model.lengths[other] === 0) continue;
    rivals++;
    theirs += standing(territory, other, true);
    longest = Math.max(longest, model.lengths[other] ?? 0);
  }
  if (rivals === 0) return standing(territory, seat, false);
  const lead = (model.lengths[seat] ?? 0) - longest;
  const length = WORTH.piece * lead + Math.trunc((WORTH.lead * lead) / (Math.abs(lead) + 2));
  return standing(territory, seat, true) - Math.trunc(theirs / rivals) + length - WORTH.rival * (rivals - 1);
}
