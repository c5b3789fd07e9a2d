// Several solids as one.
import { STRIDE } from '../loop/loop.js';
import { QUANTUM, TOUCH } from '../math/tolerance.js';
import { noiseOf } from './blocked-set.js';
import type { EdgePoint, Solids } from './explore.js';
import { normalOf } from './face-pick.js';
import { contains } from './overlap.js';

/** Nearer than this to the end of an edge, a neighbour may be one that only meets its corner. */
const INSET = 20 * QUANTUM;

/** Whether another of the solids lies right before an edge, at its point. */
export function isHidden({ solid, id, index, point }: EdgePoint, solids: Solids): boolean {
  const { figure, offsetX, offsetY } = solid;
  const [x, y, nx, ny] = figure.edges.slice(index * STRIDE, (index + 1) * STRIDE);
  const length = figure.lengthOfEdge(index);
  const margin = Math.min(INSET, length / 2);
  const foot = (point.y - offsetY - y) * nx - (point.x - offsetX - x) * ny;
  const along = Math.max(margin, Math.min(length - margin, foot));
  const before = normalOf(solid, index)
    .scale(TOUCH)
    .add([x - ny * along + offsetX, y + nx * along + offsetY]);
  return contains(
    where(solids, (other) => other !== id),
    before.x,
    before.y,
    noiseOf(solid),
  );
}

function hides(this: Solids, edge: EdgePoint): boolean {
  return isHidden(edge, this);
}

/** Several groups of solids, with no index over them. */
export function allOf(groups: readonly Solids[]): Solids {
  return {
    hides,
    near(subject, ranker, visit): void {
      for (const group of groups) group.near(subject, ranker, visit);
    },
  };
}

/** Those of the solids whose id passes a test. */
export function where(solids: Solids, isWanted: (id: number) => boolean): Solids {
  return {
    hides,
    near(subject, ranker, visit): void {
      solids.near(subject, ranker, (solid, id) => {
        if (isWanted(id)) visit(solid, id, subject, ranker);
      });
    },
  };
}
