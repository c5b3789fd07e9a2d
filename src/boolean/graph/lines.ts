// The input of the planar graph: polylines in flat arrays. The arrays are used again and again, as making a typed array
// costs more than a small operation does.
import type { Placed } from '../../geometry/placed.js';
import { tooManyVertices } from '../../geometry/ring.js';
import { orient2d } from '../../math/orientation.js';
import { lengthOf } from '../../math/portable.js';
import { DECIMAL_SCALE, MAX_GRAPH_SIZE, MIN_NOISE } from '../../math/tolerance.js';

export const NONE = -1;

/** The group of the edges that may meet any other. Two edges of one other group are known not to meet. */
export const UNCHECKED = -1;

/** Stands in the place of a group at the last vertex of a line, where no edge starts. */
export const END = -2;

/** A copy of an array with room for at least `size` entries. */
export function enlarged<Column extends Float64Array | Int32Array>(column: Column, size: number): Column {
  const larger = new (column.constructor as new (length: number) => Column)(
    Math.max(size, 2 * column.length),
  );
  larger.set(column);
  return larger;
}

/** The points at which lines end or meet. Nodes that are welded form a set, and all lie where its root does. */
export class Nodes {
  x = new Float64Array(64);
  y = new Float64Array(64);
  count = 0;
  /** For a root: how far the members of its set have moved, at most. */
  moved = new Float64Array(64);
  private parent = new Int32Array(64);

  add(x: number, y: number): number {
    const node = this.count++;
    if (node === this.x.length) {
      this.x = enlarged(this.x, node);
      this.y = enlarged(this.y, node);
      this.moved = enlarged(this.moved, node);
      this.parent = enlarged(this.parent, node);
    }
    this.x[node] = x;
    this.y[node] = y;
    this.moved[node] = 0;
    return (this.parent[node] = node);
  }

  rootOf(member: number): number {
    const { parent } = this;
    let node = member;
    while (parent[node] !== node) node = parent[node] = parent[parent[node]];
    return node;
  }

  /**
   * Makes one node of two, and says whether it did. No member moves further than `reach`: a row of points that are each
   * near the next must not shrink to one.
   */
  weld(first: number, second: number, reach = Infinity): boolean {
    const { x, y, moved } = this;
    const a = this.rootOf(first);
    const b = this.rootOf(second);
    if (a === b) return false;
    // Which place it takes does not depend on the order of the welds.
    const order = x[a] - x[b] || y[a] - y[b];
    const root = order === 0 || (this.roundnessOf(b) - this.roundnessOf(a) || order) < 0 ? a : b;
    const member = a + b - root;
    const distance = moved[member] + lengthOf(x[a] - x[b], y[a] - y[b]);
    if (distance > reach) return false;
    moved[root] = Math.max(moved[root], distance);
    this.parent[member] = root;
    return true;
  }

  /** How many of its coordinates are short decimals. Those are more likely to be what the user meant. */
  private roundnessOf(node: number): number {
    return +(toDecimal(this.x[node]) === this.x[node]) + +(toDecimal(this.y[node]) === this.y[node]);
  }
}

function toDecimal(value: number): number {
  return Math.round(value * DECIMAL_SCALE) / DECIMAL_SCALE;
}

/** A computed coordinate, or the short decimal that it is but for rounding. So whole numbers stay whole. */
export function tidied(value: number): number {
  const decimal = toDecimal(value);
  return (Math.abs(decimal - value) <= MIN_NOISE ? decimal : value) + 0;
}

/** Polylines, laid end to end. Edge i runs from vertex i to vertex i + 1. A ring repeats its first vertex at its end. */
export class Lines {
  x = new Float64Array(64);
  y = new Float64Array(64);
  /** For each edge: how much greater the winding number is on its left than on its right. */
  weight = new Int32Array(64);
  group = new Int32Array(64);
  /** For each vertex: its node, or `NONE`. */
  node = new Int32Array(64);
  count = 0;
  /** The winding number far from all lines. */
  outerWinding = 0;
  readonly nodes: Nodes;
  private start = 0;
  private lineWeight = 0;
  private lineGroup = UNCHECKED;

  constructor(nodes: Nodes) {
    this.nodes = nodes;
  }

  clear(): void {
    this.count = this.outerWinding = 0;
  }

  /** Starts a line. */
  begin(weight: number, group = UNCHECKED): void {
    this.start = this.count;
    this.lineWeight = weight;
    this.lineGroup = group;
  }

  /** Adds a vertex to the line. One that repeats the last is the same vertex. */
  add(x: number, y: number, node = NONE, group = this.lineGroup): void {
    const at = this.count;
    if (at > this.start && this.x[at - 1] === x && this.y[at - 1] === y) {
      this.group[at - 1] = UNCHECKED;
      if (node !== NONE) this.nodes.weld(this.nodeAt(at - 1), node);
      return;
    }
    if (at === this.x.length) this.grow();
    this.x[at] = x;
    this.y[at] = y;
    this.weight[at] = this.lineWeight;
    this.group[at] = group;
    this.node[at] = node;
    this.count = at + 1;
  }

  /** Ends the line. One that has no edge is dropped. */
  end(): void {
    const { start, count } = this;
    if (count - start < 2) {
      this.count = start;
      return;
    }
    this.group[count - 1] = END;
    this.nodeAt(start);
    this.nodeAt(count - 1);
  }

  /** Ends the line where it began. */
  close(): void {
    const { start } = this;
    if (this.count > start) this.add(this.x[start], this.y[start], this.nodeAt(start));
    this.end();
  }

  /** Adds a whole line of points, given as x, y, x, y… */
  addLine(points: readonly number[], weight: number, isClosed: boolean): void {
    this.begin(weight);
    for (let i = 0; i < points.length; i += 2) this.add(points[i], points[i + 1]);
    if (isClosed) this.close();
    else this.end();
  }

  /** Adds the rings of a shape's core, so that the winding number is `weight` greater in its solid. */
  addShape({ figure, offsetX, offsetY, isInverted }: Placed, weight: number, group = UNCHECKED): void {
    if (isInverted) this.outerWinding += weight;
    for (let ring = 0, index = 0; index < figure.edgeCount; ring++) {
      this.begin(isInverted ? -weight : weight, group);
      for (const end = figure.endOfRing(ring); index < end; index++) {
        const { x, y } = figure.vertexAt(index);
        this.add(x + offsetX, y + offsetY);
      }
      this.close();
    }
  }

  /** Forgets which edges are known not to meet. */
  uncheck(): void {
    for (let i = 0; i < this.count; i++) if (this.group[i] !== END) this.group[i] = UNCHECKED;
  }

  /** The node at a vertex, which is made if there is none yet. */
  nodeAt(vertex: number): number {
    const node = this.node[vertex];
    return (this.node[vertex] =
      node === NONE ? this.nodes.add(this.x[vertex], this.y[vertex]) : this.nodes.rootOf(node));
  }

  /** Negative if the ends of one edge lie on opposite sides of another's line, and 0 if one lies on it. The sign is exact. */
  sidesOf(edge: number, line: number): number {
    const { x, y } = this;
    const start = orient2d(x[line], y[line], x[line + 1], y[line + 1], x[edge], y[edge]);
    return start * orient2d(x[line], y[line], x[line + 1], y[line + 1], x[edge + 1], y[edge + 1]);
  }

  private grow(): void {
    const { count } = this;
    if (count > MAX_GRAPH_SIZE) throw tooManyVertices('The result');
    this.x = enlarged(this.x, count);
    this.y = enlarged(this.y, count);
    this.weight = enlarged(this.weight, count);
    this.group = enlarged(this.group, count);
    this.node = enlarged(this.node, count);
  }
}
