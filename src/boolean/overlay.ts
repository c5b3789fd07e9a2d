// Every operation of the algebra ends here: it draws some rings with weights, and keeps the faces with certain winding numbers.
import { Figure } from '../geometry/figure.js';
import { type Placed, placed } from '../geometry/placed.js';
import type { Ring } from '../geometry/ring.js';
import { MIN_NOISE, WELD_DISTANCE } from '../math/tolerance.js';
import { type Lines, UNCHECKED } from './graph/lines.js';
import { tooManyMeetings, Workspace } from './graph/workspace.js';

/** Which faces are solid, by their winding numbers. */
export type WindingRule = (winding: number) => boolean;

export const isPositive: WindingRule = (winding) => winding > 0;

/** It is quicker to check a figure with up to this many edges again than to look it up. */
const FEW_EDGES = 8;

/** For the figures that have been checked: whether no vertex lies within the weld distance of an edge that does not end there. */
const spaciousness = new WeakMap<Figure, boolean>();

/** The solid that a rule fills among the lines that `draw` adds. */
export function overlay(draw: (lines: Lines) => void, isSolid: WindingRule): Placed {
  const solid = tryOverlay(draw, isSolid, Infinity);
  if (!solid) throw tooManyMeetings();
  return solid;
}

/** Likewise, but it gives up, with `null`, if the lines meet more often than `meetingsPerVertex` allows. */
export function tryOverlay(
  draw: (lines: Lines) => void,
  isSolid: WindingRule,
  meetingsPerVertex: number,
): Placed | null {
  return Workspace.use((workspace) => {
    const { graph, tracer } = workspace;
    draw(workspace.lines);
    if (workspace.node(meetingsPerVertex * (workspace.lines.count + 256)) === Infinity) return null;
    graph.build(workspace.lines);
    // A figure is always the bounded side, so of an unbounded solid it is the open space.
    const isInverted = isSolid(workspace.lines.outerWinding);
    const { winding } = graph;
    const loops = tracer.loopsOf(
      (edge) => isSolid(winding[edge]) !== isInverted && isSolid(winding[edge ^ 1]) === isInverted,
    );
    return solidOf(tracer.ringsOf(loops), workspace, isInverted);
  });
}

/** The valid solid of the rings that a workspace has just traced. */
export function solidOf(rings: Ring[], { noder, tracer }: Workspace, isInverted: boolean): Placed {
  const solid = placed(Figure.ofRings(rings), 0, 0, isInverted);
  const hasMoved = tracer.stray > MIN_NOISE;
  // Straightening moves an edge by less than half the weld distance. So only edges that were nearer than that distance can now meet.
  if (noder.hasNearMiss) return hasMoved ? cleaned(solid) : solid;
  if (!hasMoved && !tracer.doTouch && solid.figure.edgeCount > FEW_EDGES)
    spaciousness.set(solid.figure, true);
  return solid;
}

/** The solid that a rule fills among some shapes. In the solid of each, the winding number is greater by its weight. */
export function overlayShapes(
  shapes: readonly Placed[],
  weightOf: (index: number) => number,
  isSolid: WindingRule,
): Placed {
  const groups = shapes.map(groupOf);
  return overlay((lines) => {
    shapes.forEach((shape, i) => {
      lines.addShape(shape, weightOf(i), groups[i]);
    });
  }, isSolid);
}

/** A shape's own group of edges, if they are known not to meet. A valid figure may still have slivers, which have to be welded. */
export function groupOf({ figure }: Placed, index: number): number {
  if (figure.edgeCount <= FEW_EDGES) return figure.isConvex && hasTallCorners(figure) ? index : UNCHECKED;
  let isSpacious = spaciousness.get(figure);
  if (isSpacious === undefined) {
    isSpacious = Workspace.use((workspace) => {
      workspace.lines.addShape(placed(figure, 0, 0), 1);
      return workspace.node(0) === 0 && !workspace.noder.hasNearMiss;
    });
    spaciousness.set(figure, isSpacious);
  }
  return isSpacious ? index : UNCHECKED;
}

/** Whether each vertex is further than the weld distance from the line through its neighbours. In a convex ring, the other edges lie beyond that line. */
export function hasTallCorners(figure: Figure): boolean {
  for (let index = 0; index < figure.edgeCount; index++) {
    const next = figure.nextEdge(index);
    const start = figure.vertexAt(index);
    const end = figure.vertexAt(figure.nextEdge(next));
    const corner = figure.vertexAt(next);
    const dx = end.x - start.x;
    const dy = end.y - start.y;
    const height = (corner.x - start.x) * dy - (corner.y - start.y) * dx;
    if (height <= WELD_DISTANCE * (Math.abs(dx) + Math.abs(dy))) return false;
  }
  return true;
}

/** A shape's core as the algebra gives it: with no slivers, and no vertices on a straight edge. */
export function cleaned(shape: Placed): Placed {
  return overlayShapes([shape], () => 1, isPositive);
}
