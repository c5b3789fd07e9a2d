// Parts the bodies of a crowd by Gauss-Seidel relaxation, as position-based dynamics does: each pair that
// overlaps is pushed apart in turn, and going over all of them again and again spreads that through the crowd.
// The pairs keep one order, so a crowd that can go no further is pushed alike in every frame, and stands still.
import { boxOf } from '../../geometry/placed.js';
import { cosSin } from '../../math/portable.js';
import { TOUCH_DISTANCE } from '../../math/tolerance.js';
import { separation } from '../../query/separation.js';
import { Bvh } from '../../spatial/bvh.js';
import { overlappingPairs } from '../../spatial/self-join.js';
import type { Agent } from './agent.js';

// V8 reloads an imported constant on each turn of a loop.
const TOUCH = TOUCH_DISTANCE;

/** In radians. No two of its multiples point the same way, or nearly so. */
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

export function relax(agents: readonly Agent[], iterations: number): void {
  if (agents.length < 2) return;
  let pairs = neighboursIn(agents);
  if (iterations > 0) unstack(agents, pairs);
  for (let count = 0; count < iterations && pushApart(agents, pairs); count++) {
    let hasStrayed = false;
    for (const agent of agents) {
      agent.leanOnWalls();
      hasStrayed ||= agent.hasStrayed;
    }
    if (!hasStrayed) continue;
    for (const agent of agents) agent.commit();
    pairs = neighboursIn(agents);
  }
  for (const agent of agents) agent.commit();
}

/** The pairs that could overlap before either has strayed, as a flat list of indices. */
function neighboursIn(agents: readonly Agent[]): Int32Array {
  return overlappingPairs(Bvh.over(agents, (agent) => boxOf(agent.wanted, agent.slack)));
}

/** Circles that start on one spot would all be pushed along one line, so each is first set a hair off it in a direction of its own. */
function unstack(agents: readonly Agent[], pairs: Int32Array): void {
  for (let i = 0; i < pairs.length; i += 2) {
    const a = agents[pairs[i]];
    const b = agents[pairs[i + 1]];
    if (a.x !== b.x || a.y !== b.y || a.circleRadius * b.circleRadius * b.mobility === 0) continue;
    const { cos, sin } = cosSin(pairs[i + 1] * GOLDEN_ANGLE);
    b.x += TOUCH * cos;
    b.y += TOUCH * sin;
  }
}

/** Goes over the pairs once, and tells whether any was pushed. */
function pushApart(agents: readonly Agent[], pairs: Int32Array): boolean {
  let isPushed = false;
  for (let i = 0; i < pairs.length; i += 2) {
    const a = agents[pairs[i]];
    const b = agents[pairs[i + 1]];
    if (a.mobility + b.mobility === 0) continue;
    if (a.circleRadius > 0 && b.circleRadius > 0 ? pushCircles(a, b) : pushShapes(a, b)) isPushed = true;
  }
  return isPushed;
}

function pushShapes(a: Agent, b: Agent): boolean {
  const way = separation(a.wanted, b.wanted);
  if (way) share(a, b, way.depth * way.normal.x, way.depth * way.normal.y);
  return way !== null;
}

/** `pushShapes` for two circles, which is most of most crowds, at a tenth of the cost. */
function pushCircles(a: Agent, b: Agent): boolean {
  const dx = a.x - b.x;
  const dy = a.y - b.y;
  const reach = a.circleRadius + b.circleRadius;
  if (dx * dx + dy * dy >= reach * reach) return false;
  const distance = Math.sqrt(dx * dx + dy * dy);
  if (distance === 0) return pushShapes(a, b);
  if (reach - distance < TOUCH) return false;
  const stretch = reach / distance - 1;
  share(a, b, dx * stretch, dy * stretch);
  return true;
}

/** Moves `a` by (dx, dy) as `b` sees it. The lighter does more of that. */
function share(a: Agent, b: Agent, dx: number, dy: number): void {
  const part = a.mobility / (a.mobility + b.mobility);
  a.x += part * dx;
  a.y += part * dy;
  b.x -= (1 - part) * dx;
  b.y -= (1 - part) * dy;
}
