import type { Box } from '../math/bounds.js';
import type { Bvh } from './bvh.js';
import { Path, traversePath } from './traverse-path.js';

/** What steers a branch-and-bound search over boxes. */
export interface Pruner {
  /** Boxes whose bound is above this are skipped. A search lowers it as it finds better answers. */
  limit: number;
  /** Whether its result is the same to the bit in any order of visits. It may then be given the order that is quickest. */
  readonly takesAnyOrder?: boolean;
  /** The best that anything within this box could score. Lower is better. */
  lowerBound(minX: number, minY: number, maxX: number, maxY: number): number;
}

/** Whether the pruner wants one box beside the subject's. This is for colliders that are in no tree. */
export function wantsBox(pruner: Pruner, { minX, minY, maxX, maxY }: Box, subject: Box): boolean {
  const bound = pruner.lowerBound(
    minX - subject.maxX,
    minY - subject.maxY,
    maxX - subject.minX,
    maxY - subject.minY,
  );
  return bound <= pruner.limit;
}

/** Visits the leaves that the pruner wants beside the subject's box, the better child first. */
export function traverse(tree: Bvh, box: Box, pruner: Pruner, visit: (index: number) => void): void {
  if (pruner instanceof Path) {
    traversePath(tree, box, pruner, visit);
    return;
  }
  const { boxes, links } = tree;
  const { minX, minY, maxX, maxY } = box;
  /** Pairs of a node and its bound, put off for a better sibling. */
  const later = [0, pruner.lowerBound(boxes[0] - maxX, boxes[1] - maxY, boxes[2] - minX, boxes[3] - minY)];
  for (let size = 2; size > 0;) {
    let bound = later[--size];
    let node = later[--size] | 0;
    while (bound <= pruner.limit) {
      if (links[node] < 0) {
        visit(~links[node]);
        break;
      }
      const first = links[node];
      const second = first + 1;
      const a = 4 * first;
      const b = 4 * second;
      const firstBound = pruner.lowerBound(
        boxes[a] - maxX,
        boxes[a + 1] - maxY,
        boxes[a + 2] - minX,
        boxes[a + 3] - minY,
      );
      const secondBound = pruner.lowerBound(
        boxes[b] - maxX,
        boxes[b + 1] - maxY,
        boxes[b + 2] - minX,
        boxes[b + 3] - minY,
      );
      const isFirstBetter = firstBound <= secondBound;
      const worseBound = isFirstBetter ? secondBound : firstBound;
      if (worseBound <= pruner.limit) {
        later[size++] = isFirstBetter ? second : first;
        later[size++] = worseBound;
      }
      bound = isFirstBetter ? firstBound : secondBound;
      node = isFirstBetter ? first : second;
    }
  }
}

/** Likewise for pairs of leaves, one from each tree. `shift` says where the solid's boxes stand, as the subject's see them. */
export function traverseBoth(
  subject: Bvh,
  solid: Bvh,
  shift: Box,
  pruner: Pruner,
  visit: (subjectIndex: number, solidIndex: number) => void,
): void {
  const a = subject.boxes;
  const b = solid.boxes;
  const boundOf = (i: number, j: number): number =>
    pruner.lowerBound(
      b[4 * j] - a[4 * i + 2] + shift.minX,
      b[4 * j + 1] - a[4 * i + 3] + shift.minY,
      b[4 * j + 2] - a[4 * i] + shift.maxX,
      b[4 * j + 3] - a[4 * i + 1] + shift.maxY,
    );

  /** Splits the larger of two nodes, and enters the halves that the pruner wants, the better one first. */
  const enter = (i: number, j: number): void => {
    const splitsSubject =
      subject.links[i] >= 0 && (solid.links[j] < 0 || subject.sizeOf(i) > solid.sizeOf(j));
    if (!splitsSubject && solid.links[j] < 0) {
      visit(~subject.links[i], ~solid.links[j]);
      return;
    }
    const i1 = splitsSubject ? subject.links[i] : i;
    const j1 = splitsSubject ? j : solid.links[j];
    const i2 = splitsSubject ? i1 + 1 : i;
    const j2 = splitsSubject ? j : j1 + 1;
    const firstBound = boundOf(i1, j1);
    const secondBound = boundOf(i2, j2);
    if (secondBound < firstBound && secondBound <= pruner.limit) enter(i2, j2);
    if (firstBound <= pruner.limit) enter(i1, j1);
    if (secondBound >= firstBound && secondBound <= pruner.limit) enter(i2, j2);
  };
  if (boundOf(0, 0) <= pruner.limit) enter(0, 0);
}
