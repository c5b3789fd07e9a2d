// The fast path of compounds with few parts. Each pair of parts is asked alone, which mostly takes the fast path of two convex shapes.
import { noiseOf, partOf, type Placed } from '../../geometry/placed.js';
import { MAX_NOISE } from '../../math/tolerance.js';
import { obstacleBeyond } from '../obstacle/obstacle-of.js';
import { PiecePair } from '../piece-pair.js';
import { circlePush, isCirclePair } from './circle-pair.js';
import { convexPush, isConvexPair, isFarFrom, type Push } from './convex-pair.js';

/** Past this many pairs of parts, the index of the general path is quicker. */
const MAX_PART_PAIRS = 16;

/** Whether the functions of this file apply. */
export function hasFewPartPairs(subject: Placed, collider: Placed): boolean {
  const hasCompound = (subject.figure.partSet ?? collider.figure.partSet) !== null;
  return hasCompound && partCountOf(subject) * partCountOf(collider) <= MAX_PART_PAIRS;
}

export function somePartPair(
  subject: Placed,
  collider: Placed,
  test: (own: Placed, other: Placed) => boolean,
): boolean {
  const [ownCount, otherCount] = [partCountOf(subject), partCountOf(collider)];
  for (let i = 0; i < ownCount; i++)
    for (let j = 0; j < otherCount; j++) if (test(partOf(subject, i), partOf(collider, j))) return true;
  return false;
}

function partCountOf({ figure }: Placed): number {
  return figure.partSet?.parts.length ?? 1;
}

/**
 * The shortest way out, `null` if the subject is clear, or `undefined` if it takes a search to tell.
 *
 * Every way out must part the deepest pair. So if the way out of that pair clears all the others, no way is shorter.
 */
export function pushOfDeepestPair(subject: Placed, collider: Placed): Push | null | undefined {
  let [deepest, runnerUp] = [null as (Push & { pair: PiecePair }) | null, 0];
  const pairs: PiecePair[] = [];
  const isTooHard = somePartPair(subject, collider, (own, other) => {
    if (!isConvexPair(own, other)) return true;
    const pair = PiecePair.ofWhole(own, other);
    pairs.push(pair);
    const push = isFarFrom(own, other)
      ? null
      : isCirclePair(own, other)
        ? circlePush(own, other)
        : convexPush(own, other);
    if (!push) return false;
    runnerUp = Math.max(runnerUp, Math.min(push.depth, deepest?.depth ?? 0));
    if (!deepest || push.depth > deepest.depth) deepest = { depth: push.depth, normal: push.normal, pair };
    return false;
  });
  if (isTooHard) return undefined;
  if (!deepest) return null;
  const { depth, normal, pair: parted } = deepest;
  // Two pairs that are as deep may lead different ways, and then the tie rule has to choose.
  if (depth - runnerUp <= MAX_NOISE) return undefined;
  const cutoff = { x: depth * normal.x, y: depth * normal.y, depth: noiseOf(subject) };
  const blocks = (pair: PiecePair): boolean =>
    pair !== parted && (obstacleBeyond(pair, cutoff)?.depthAt(cutoff.x, cutoff.y) ?? 0) > cutoff.depth;
  return pairs.some(blocks) ? undefined : { depth, normal };
}
