import type { ConvexPiece } from '../../geometry/convex-piece.js';
import { type Box, boxesMeet } from '../../math/bounds.js';
import type { CSpaceObstacle } from '../obstacle/obstacle.js';

/** An obstacle that a search has met, with some of those that overlap it. */
export interface KnownObstacle {
  readonly obstacle: CSpaceObstacle;
  readonly box: Box;
  readonly neighbours: KnownObstacle[];
}

/** Up to this many edges a collider has few pieces, and its id and part tell its obstacles from most others. */
const FEW_EDGES = 16;

/**
 * The obstacles that a search has met. Each inherits its neighbours from the one whose boundary it
 * was met on. That misses a few, which costs only a question to the field, and it needs no index.
 */
export class KnownObstacles {
  private readonly buckets = new Map<ConvexPiece | number, KnownObstacle[]>();

  /** Adds an obstacle that was met on the boundary of `parent`. It gives `null` if it is known already. */
  add(obstacle: CSpaceObstacle, parent: KnownObstacle | null): KnownObstacle | null {
    const { colliderPiece, collider, id } = obstacle;
    const key = collider.figure.edgeCount > FEW_EDGES ? colliderPiece : id + (collider.partIndex ?? 0);
    const bucket = this.buckets.get(key) ?? [];
    const earlier = bucket.find((other) => obstacle.isSamePair(other.obstacle));
    const known = earlier ?? { obstacle, box: obstacle.box(), neighbours: [] };
    if (!earlier) {
      if (bucket.push(known) === 1) this.buckets.set(key, bucket);
      for (const other of parent?.neighbours ?? []) if (boxesMeet(other.box, known.box)) link(known, other);
    }
    if (parent && parent !== known) link(known, parent);
    return earlier ? null : known;
  }
}

function link(a: KnownObstacle, b: KnownObstacle): void {
  a.neighbours.push(b);
  b.neighbours.push(a);
}

/** The neighbour that holds a translation deepest, if that is more than `minDepth`. */
export function neighbourAt(
  { neighbours }: KnownObstacle,
  x: number,
  y: number,
  minDepth: number,
): CSpaceObstacle | null {
  let deepest: CSpaceObstacle | null = null;
  for (const { obstacle, box } of neighbours) {
    if (x < box.minX || x > box.maxX || y < box.minY || y > box.maxY) continue;
    const depth = obstacle.depthAt(x, y, minDepth);
    if (depth <= minDepth) continue;
    deepest = obstacle;
    minDepth = depth;
  }
  return deepest;
}
