// Bodies meet only where a substep ends, so none may get past the middle of another in one. A fast body takes
// several, and so do all that it could push. The rest of the crowd need not.
import { boxOf } from '../../geometry/box-of.js';
import { Bvh } from '../../spatial/bvh.js';
import type { Agent, Collides } from './agent.js';

/** The share of the bodies' thickness that one may go in a substep. */
export const MAX_STRIDE = 0.2;
const MAX_SUBSTEPS = 20;

/** Bodies that meet no others in this step, in order, and how many substeps they take. */
export interface Island {
  readonly agents: readonly Agent[];
  readonly substeps: number;
}

function substepsOf(agents: readonly Agent[]): number {
  let [fastest, thinnest, nextThinnest] = [0, Infinity, Infinity];
  for (const { speed, thickness } of agents) {
    fastest = Math.max(fastest, speed);
    nextThinnest = Math.min(nextThinnest, Math.max(thinnest, thickness));
    thinnest = Math.min(thinnest, thickness);
  }
  return Math.max(
    1,
    Math.min(MAX_SUBSTEPS, Math.ceil(fastest / ((MAX_STRIDE * (thinnest + nextThinnest)) / 2))),
  );
}

export function islandsOf(agents: readonly Agent[], collides: Collides): Island[] {
  if (substepsOf(agents) === 1) return [{ agents, substeps: 1 }];
  const tree = Bvh.over(agents, (agent) => agent.reachAlong(agent.delta.x, agent.delta.y));
  const seen = new Set<Agent>();

  /** All that the fastest body that is left could push, and that these could push in turn. */
  const reachedFrom = (seed: Agent): Agent[] => {
    const reached = [seed];
    seen.add(seed);
    for (const agent of reached) {
      for (const index of tree.search(boxOf(agent.wanted, seed.speed))) {
        const other = agents[index];
        if (
          seen.has(other) ||
          (collides && !(index < agent.index ? collides(other, agent) : collides(agent, other)))
        )
          continue;
        seen.add(other);
        reached.push(other);
      }
    }
    return reached.sort((a, b) => a.index - b.index);
  };

  const islands: Island[] = [];
  const byThickness = agents.toSorted((a, b) => b.thickness - a.thickness || 0);
  for (const seed of agents.toSorted((a, b) => b.speed - a.speed)) {
    if (seen.has(seed)) continue;
    while (seen.has(byThickness[byThickness.length - 1])) byThickness.pop();
    if (seed.speed <= MAX_STRIDE * byThickness[byThickness.length - 1].thickness) break;
    const reached = reachedFrom(seed);
    const substeps = substepsOf(reached);
    if (substeps > 1) islands.push({ agents: reached, substeps });
  }
  const hurried = new Set(islands.flatMap((island) => island.agents));
  return [...islands, { agents: agents.filter((agent) => !hurried.has(agent)), substeps: 1 }];
}
