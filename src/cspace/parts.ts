// The broad phase for compounds. It hands on pairs of simple parts, so nothing behind it knows that a shape had several.
import { boxOf } from '../geometry/box-of.js';
import { partOf, type Placed } from '../geometry/placed.js';
import { type Box, EVERYWHERE } from '../math/bounds.js';
import { type Pruner, traverse, wantsBox } from '../spatial/traverse.js';

/** Up to this many parts, a plain loop beats building and walking a tree. */
const FEW_PARTS = 8;

/** Calls `visit` for at least those parts of a collider that the pruner could want beside the subject. */
export function traverseColliderParts(
  collider: Placed,
  subject: Placed,
  pruner: Pruner,
  visit: (part: Placed) => void,
): void {
  traverseParts(collider, boxOf(subject), pruner, visit);
}

/** Likewise for pairs of a part of the subject and a part of the collider. */
export function traversePartPairs(
  subject: Placed,
  collider: Placed,
  pruner: Pruner,
  visit: (subjectPart: Placed, colliderPart: Placed) => void,
): void {
  if (!subject.figure.partSet && !collider.figure.partSet) {
    visit(subject, collider);
    return;
  }
  const reversed = new ReversedPruner(pruner);
  traverseColliderParts(collider, subject, pruner, (colliderPart) => {
    traverseParts(
      subject,
      colliderPart.isInverted ? EVERYWHERE : boxOf(colliderPart),
      reversed,
      (subjectPart) => {
        visit(subjectPart, colliderPart);
      },
    );
  });
}

function traverseParts(shape: Placed, other: Box, pruner: Pruner, visit: (part: Placed) => void): void {
  const { partSet, radius } = shape.figure;
  if (!partSet) {
    visit(shape);
    return;
  }
  // The other box, in the compound's coordinates. The radius of an inflated compound is added to that, and not to each part.
  const box = {
    minX: other.minX - shape.offsetX - radius,
    minY: other.minY - shape.offsetY - radius,
    maxX: other.maxX - shape.offsetX + radius,
    maxY: other.maxY - shape.offsetY + radius,
  };
  const { parts } = partSet;
  if (parts.length > FEW_PARTS) {
    traverse(partSet.tree, box, pruner, (index) => {
      visit(partOf(shape, index));
    });
    return;
  }
  for (let index = 0; index < parts.length; index++)
    if (wantsBox(pruner, boxOf(parts[index]), box)) visit(partOf(shape, index));
}

/** A pruner as the collider sees it: every translation of the subject is reversed. */
class ReversedPruner implements Pruner {
  private readonly pruner: Pruner;

  constructor(pruner: Pruner) {
    this.pruner = pruner;
  }

  get limit(): number {
    return this.pruner.limit;
  }

  lowerBound(minX: number, minY: number, maxX: number, maxY: number): number {
    return this.pruner.lowerBound(-maxX, -maxY, -minX, -minY);
  }
}
