import { type Ring, turnAt } from '../geometry/ring.js';
import { orient2d } from '../math/orientation.js';
import { lengthOf } from '../math/portable.js';

export interface Node {
  readonly x: number;
  readonly y: number;
  /** The ends of the edges that start here. */
  readonly exits: Node[];
  /** Where it stands in the loop that is being traced, or -1. */
  place: number;
}

export function distanceBetween(a: Node, b: Node): number {
  return lengthOf(a.x - b.x, a.y - b.y);
}

/** Directed edges between points, where an edge and its reverse cancel. They keep every winding number. */
export class Mesh {
  readonly nodes: Node[] = [];
  private readonly columns = new Map<number, Map<number, Node>>();

  constructor(rings: readonly Ring[]) {
    for (const ring of rings) {
      let from = this.nodeAt(ring[ring.length - 2], ring[ring.length - 1]);
      for (let i = 0; i < ring.length; i += 2) {
        const to = this.nodeAt(ring[i], ring[i + 1]);
        this.link(from, to);
        from = to;
      }
    }
  }

  nodeAt(x: number, y: number): Node {
    let column = this.columns.get(x);
    if (!column) this.columns.set(x, (column = new Map<number, Node>()));
    let node = column.get(y);
    if (!node) {
      column.set(y, (node = { x, y, exits: [], place: -1 }));
      this.nodes.push(node);
    }
    return node;
  }

  link(from: Node, to: Node): void {
    if (from === to) return;
    const reverse = to.exits.indexOf(from);
    if (reverse >= 0) to.exits.splice(reverse, 1);
    else from.exits.push(to);
  }

  /**
   * Uses up the edges, as loops that pass no node twice. Each takes the sharpest left turn, which
   * keeps apart solids that meet at a point. `isPinned` keeps a straight vertex, and is told whether these loops share it.
   */
  takeLoops(isPinned: (ring: Ring, at: number, isShared: boolean) => boolean = () => false): Ring[] {
    const junctions = new Set(this.nodes.filter(({ exits }) => exits.length > 1));
    const loops: Ring[] = [];
    const close = (nodes: Node[]): void => {
      const ring: Ring = [];
      for (const { x, y } of nodes) ring.push(x, y);
      const corners: Ring = [];
      nodes.forEach((node, i) => {
        if (turnAt(ring, 2 * i) !== 0 || isPinned(ring, 2 * i, junctions.has(node)))
          corners.push(node.x, node.y);
      });
      if (corners.length >= 6) loops.push(corners);
    };

    for (const start of this.nodes) {
      const path = [start];
      let previous: Node | undefined;
      start.place = 0;
      for (let node = start; node.exits.length > 0;) {
        const next = takeExit(node, previous);
        if (next.place < 0) {
          next.place = path.push(next) - 1;
        } else {
          const rest = path.splice(next.place + 1);
          for (const passed of rest) passed.place = -1;
          close([next, ...rest]);
        }
        [previous, node] = [node, next];
      }
      start.place = -1;
    }
    return loops;
  }
}

function takeExit(node: Node, previous: Node | undefined): Node {
  const { exits } = node;
  if (exits.length === 1 || !previous) return exits.pop() as Node;
  return exits.splice(leftmostExit(previous, node, exits), 1)[0];
}

/** Which of some nodes is the sharpest left turn for a walk from `previous` to `node`. Going back comes last. */
export function leftmostExit(previous: Node, node: Node, exits: readonly Node[]): number {
  const turnTo = (exit: Node): number =>
    exit === previous ? -2 : Math.sign(orient2d(previous.x, previous.y, node.x, node.y, exit.x, exit.y));
  const isFurtherLeft = (a: Node, b: Node): boolean =>
    (turnTo(a) - turnTo(b) || orient2d(node.x, node.y, b.x, b.y, a.x, a.y)) > 0;
  return exits.reduce((found, exit, i) => (isFurtherLeft(exit, exits[found]) ? i : found), 0);
}
