// Finds where edges cross or all but touch, and makes lines that share a node there.
//
// A vertex that lies within the weld distance of another vertex, or within half of that of an edge, is joined to it. That
// bends edges, so the edges that changed are checked again, until a round bends none. Nothing else is rounded. In the end,
// edges meet only at their ends, and no vertex is near an edge that does not end there.
import { GeometryError } from '../../math/error.js';
import { orient2d } from '../../math/orientation.js';
import { lengthOf } from '../../math/portable.js';
import { WELD_DISTANCE } from '../../math/tolerance.js';
import { sortFew } from '../../spatial/sort.js';
import type { EdgePairVisitor, EdgeTree } from './edge-tree.js';
import { END, enlarged, Lines, NONE, tidied, UNCHECKED } from './lines.js';

/** No input has been seen to need a third of these. */
const MAX_ROUNDS = 64;

/** A search in a tree that keeps the order of the lines may test this many pairs of nodes or of edges for each vertex and each meeting. After that, a sorted tree pays. */
const EFFORT = 20;

/** A search in a sorted tree that tests more pairs than this would take many seconds more. */
const MAX_EFFORT = 2 ** 29;

/** A node to put into an edge. */
interface Split {
  /** Its distance from the start of the edge. */
  readonly along: number;
  readonly node: number;
  /** If the next point of the edge is nearer to it than this, a third edge may pass too near. */
  readonly clearance: number;
}

export class Noder implements EdgePairVisitor {
  /** The weld distance. */
  margin = WELD_DISTANCE;
  effortLeft = 0;
  /** The lines as far as they have been noded. */
  lines: Lines;
  /** Whether a vertex was left within the weld distance of an edge, though too far from it to be joined. */
  hasNearMiss = false;
  private spare: Lines;
  private readonly tree: EdgeTree;
  /** For each edge that has splits, one more than the index of their list in `splits`. Otherwise 0. */
  private listOf = new Int32Array(64);
  private splits: Split[][] = [];
  private meetingsLeft = 0;
  private hasMoved = false;
  private needsCheck = false;

  constructor(lines: Lines, tree: EdgeTree) {
    this.lines = lines;
    this.spare = new Lines(lines.nodes);
    this.tree = tree;
  }

  /**
   * Nodes its lines, and gives how many times they met. It gives up, with `Infinity`, once that is more than `maxMeetings`.
   * The weld distance stays the same in all rounds: if it grew, each round would bend more edges than the last.
   */
  run(weld: number, maxMeetings: number): number {
    this.margin = weld;
    this.meetingsLeft = maxMeetings;
    this.hasNearMiss = false;
    for (let round = 0; round < MAX_ROUNDS; round++) {
      if (this.lines.count === 0) return maxMeetings - this.meetingsLeft;
      this.findMeetings();
      if (this.meetingsLeft < 0) return Infinity;
      if (this.splits.length > 0 || this.hasMoved) this.applySplits();
      if (!this.needsCheck) return maxMeetings - this.meetingsLeft;
    }
    const { x, y, group } = this.lines;
    const edge = group.indexOf(UNCHECKED);
    throw new GeometryError(
      'degenerate',
      `Too many edges pass within ${weld} of each other near (${x[edge]}, ${y[edge]}). Scale the shapes up, or simplify them.`,
    );
  }

  meet(a: number, c: number): void {
    const { x, y } = this.lines;
    const { margin } = this;
    const ux = x[a + 1] - x[a];
    const uy = y[a + 1] - y[a];
    const vx = x[c + 1] - x[c];
    const vy = y[c + 1] - y[c];
    const nearU = margin * (Math.abs(ux) + Math.abs(uy));
    const nearV = margin * (Math.abs(vx) + Math.abs(vy));
    const isCorner = c === a + 1;
    if (isCorner && ux * vx + uy * vy > 4 * (nearU + nearV)) return;

    // How far to the left of each edge the ends of the other lie, times the edge's length.
    const turn = ux * vy - uy * vx;
    const sideC = ux * (y[c] - y[a]) - uy * (x[c] - x[a]);
    const sideD = sideC + turn;
    if ((sideC > nearU && sideD > nearU) || (sideC < -nearU && sideD < -nearU)) return;
    const sideA = vx * (y[a] - y[c]) - vy * (x[a] - x[c]);
    const sideB = sideA - turn;
    if ((sideA > nearV && sideB > nearV) || (sideA < -nearV && sideB < -nearV)) return;

    let touches = Math.abs(sideC) <= nearU && this.touch(c, a);
    touches = (Math.abs(sideD) <= nearU && this.touch(c + 1, a)) || touches;
    touches = (Math.abs(sideA) <= nearV && this.touch(a, c)) || touches;
    touches = (Math.abs(sideB) <= nearV && this.touch(a + 1, c)) || touches;
    // Where a line doubles back, its tip is a node too.
    if (touches && isCorner) this.lines.nodeAt(c);
    // Only exact signs will do here. By rounded ones, two edges that lie apart on one line can seem to cross.
    if (!touches && !isCorner && this.lines.sidesOf(a, c) < 0 && this.lines.sidesOf(c, a) < 0)
      this.cross(a, c, sideA / turn);
  }

  private findMeetings(): void {
    const { lines, tree, meetingsLeft } = this;
    this.hasMoved = this.needsCheck = false;
    this.startSearch(EFFORT * (lines.count + 64));
    tree.buildInOrder(lines);
    if (tree.join(this) || this.meetingsLeft < 0) return;
    // The welds that have been made so far stand, and the splits are found again.
    this.meetingsLeft = meetingsLeft - Math.sign(meetingsLeft - this.meetingsLeft);
    this.startSearch(MAX_EFFORT);
    tree.buildSorted(lines);
    if (!tree.join(this)) this.meetingsLeft = -1;
  }

  private startSearch(effort: number): void {
    const { count } = this.lines;
    if (this.listOf.length < count) this.listOf = enlarged(this.listOf, count);
    this.listOf.fill(0, 0, count);
    this.splits = [];
    this.effortLeft = effort;
  }

  private countMeeting(): void {
    this.effortLeft = --this.meetingsLeft < 0 ? -1 : this.effortLeft + EFFORT;
  }

  /** Puts a node into two edges that cross, at a share of the way along the first. */
  private cross(a: number, c: number, share: number): void {
    const { x, y, nodes } = this.lines;
    const ux = x[a + 1] - x[a];
    const uy = y[a + 1] - y[a];
    const vx = x[c + 1] - x[c];
    const vy = y[c + 1] - y[c];
    const within = share > 0 ? Math.min(share, 1) : 0;
    // An edge that is upright or level stays so to the bit.
    const crossX = ux === 0 ? x[a] : vx === 0 ? x[c] : tidied(x[a] + within * ux);
    const crossY = uy === 0 ? y[a] : vy === 0 ? y[c] : tidied(y[a] + within * uy);
    const first = lengthOf(ux, uy);
    const second = lengthOf(vx, vy);
    // A third edge that passes near the crossing meets one of the two within this distance, which is longer at a shallow angle.
    const clearance = (2 * this.margin * first * second) / Math.abs(ux * vy - uy * vx);
    const node = nodes.add(crossX, crossY);
    this.split(a, { along: within * first, node, clearance });
    this.split(c, { along: ((crossX - x[c]) * vx + (crossY - y[c]) * vy) / second, node, clearance });
    this.countMeeting();
  }

  /** Joins a vertex to an edge if it is near enough, and says whether it is. */
  private touch(vertex: number, edge: number): boolean {
    if (vertex === edge || vertex === edge + 1) return false;
    if (this.weld(vertex, edge) || this.weld(vertex, edge + 1)) return true;
    const { lines, margin } = this;
    const { x, y } = lines;
    const ux = x[edge + 1] - x[edge];
    const uy = y[edge + 1] - y[edge];
    const length = lengthOf(ux, uy);
    const along = ((x[vertex] - x[edge]) * ux + (y[vertex] - y[edge]) * uy) / length;
    if (along <= 0 || along >= length) return false;
    const across =
      Math.abs(orient2d(x[edge], y[edge], x[edge + 1], y[edge + 1], x[vertex], y[vertex])) / length;
    if (across > margin / 2) {
      this.hasNearMiss ||= across <= margin;
      return false;
    }
    this.needsCheck ||= across > 0;
    this.split(edge, { along, node: lines.nodeAt(vertex), clearance: 2 * margin });
    this.countMeeting();
    return true;
  }

  /** Likewise for two vertices. If that would move a third one too far, they are left for the next round. */
  private weld(first: number, second: number): boolean {
    const { lines, margin } = this;
    const dx = lines.x[first] - lines.x[second];
    const dy = lines.y[first] - lines.y[second];
    if (Math.abs(dx) > margin || lengthOf(dx, dy) > margin) return false;
    if (dx !== 0 || dy !== 0) this.hasMoved = this.needsCheck = true;
    if (lines.nodes.weld(lines.nodeAt(first), lines.nodeAt(second), margin)) this.countMeeting();
    return true;
  }

  private split(edge: number, split: Split): void {
    const { listOf, splits } = this;
    if (listOf[edge] === 0) listOf[edge] = splits.push([split]);
    else splits[listOf[edge] - 1].push(split);
  }

  /** Copies the lines, with each vertex where its node is and with the splits put in. Only the edges that change stay unchecked. */
  private applySplits(): void {
    const { lines, spare: result, listOf } = this;
    const { x, y, weight, group, node, nodes, count } = lines;
    result.clear();
    result.outerWinding = lines.outerWinding;
    for (let i = 0; i < count; i++) {
      if (i === 0 || group[i - 1] === END) result.begin(weight[i]);
      const isEnd = group[i] === END;
      const hasChanged =
        listOf[i] > 0 || (this.hasMoved && !isEnd && (this.isMoved(i) || this.isMoved(i + 1)));
      const root = node[i] === NONE ? NONE : nodes.rootOf(node[i]);
      result.add(
        root === NONE ? x[i] : nodes.x[root],
        root === NONE ? y[i] : nodes.y[root],
        root,
        hasChanged ? UNCHECKED : 0,
      );
      if (listOf[i] > 0) this.addSplits(i, this.splits[listOf[i] - 1]);
      if (isEnd) result.end();
    }
    if (this.hasMoved) nodes.moved.fill(0, 0, nodes.count);
    this.spare = lines;
    this.lines = result;
    this.splits = [];
  }

  /** Whether it, or a vertex that was welded to it, has moved. */
  private isMoved(vertex: number): boolean {
    const { node, nodes } = this.lines;
    return node[vertex] !== NONE && nodes.moved[nodes.rootOf(node[vertex])] > 0;
  }

  private addSplits(edge: number, splits: Split[]): void {
    const { x, y, nodes } = this.lines;
    let along = 0;
    let clearance = 0;
    let last = NONE;
    for (const split of sortFew(splits, byDistance)) {
      const node = nodes.rootOf(split.node);
      // Both edges at a vertex find it.
      if (node === last) continue;
      this.needsCheck ||= split.along - along < Math.max(clearance, split.clearance);
      this.spare.add(nodes.x[node], nodes.y[node], node, UNCHECKED);
      ({ along, clearance } = split);
      last = node;
    }
    this.needsCheck ||= lengthOf(x[edge + 1] - x[edge], y[edge + 1] - y[edge]) - along < clearance;
  }
}

function byDistance(a: Split, b: Split): number {
  return a.along - b.along;
}
