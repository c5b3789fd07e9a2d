// Bodies that are spawned on one spot. Pushed in pairs they would part along one line, and every one of them would meet every other.
import { cosSin } from '../../math/portable.js';
import { overlaps } from '../../query/overlaps.js';
import type { Agent, Collides } from './agent.js';

/** Fewer bodies than this part well enough in pairs. */
const MIN_PILE = 3;
/** In radians. No two of its multiples point the same way, or nearly so. */
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
/** The nth body of a pile goes √n times this many of its own widths out, which leaves the pile still a little tight. */
const SPACING = 0.5;

/** A number for the cell that a body's middle is in. Cells are a quarter of its thickness wide, so bodies of one cell all but coincide. */
function cellOf({ x, y, figure, thickness }: Agent): number {
  const column = Math.floor(((x + (figure.minX + figure.maxX) / 2) * 4) / thickness);
  const row = Math.floor(((y + (figure.minY + figure.maxY) / 2) * 4) / thickness);
  return (Math.imul(column, 0x9e3779b1) ^ Math.imul(row, 0x85ebca6b)) >> 2;
}

/** Sets the bodies of each pile out on a spiral, as the seeds of a sunflower lie. The heaviest stays in the middle. */
export function spreadPiles(agents: readonly Agent[], collides: Collides): void {
  const firsts = new Map<number, Agent>();
  const cells = new Map<Agent, Agent[]>();
  for (const agent of agents) {
    const cell = cellOf(agent);
    const first = firsts.get(cell);
    if (!first) firsts.set(cell, agent);
    else if (!cells.get(first)?.push(agent)) cells.set(first, [first, agent]);
  }
  for (let rest of cells.values()) {
    while (rest.length >= MIN_PILE) {
      const [first, ...others] = rest;
      const isPiled = (other: Agent): boolean =>
        (collides?.(first, other) ?? true) && overlaps(first.wanted, other.wanted);
      const pile = new Set([first, ...others.filter(isPiled)]);
      if (pile.size >= MIN_PILE) spread([...pile]);
      rest = others.filter((other) => !pile.has(other));
    }
  }
}

function spread(pile: Agent[]): void {
  pile
    .sort((a, b) => b.weight - a.weight || 0)
    .forEach((agent, place) => {
      const { minX, minY, maxX, maxY, radius } = agent.figure;
      const { cos, sin } = cosSin(place * GOLDEN_ANGLE);
      const out = agent.weight === Infinity ? 0 : SPACING * Math.sqrt(place);
      agent.move(out * cos * (maxX - minX + 2 * radius), out * sin * (maxY - minY + 2 * radius));
    });
}
