// One set of arrays serves all operations. No user's code runs while it is in use, and nothing is read from it that the
// same operation did not write.
import { GeometryError } from '../../math/error.js';
import { MAX_MEETINGS, WELD_DISTANCE } from '../../math/tolerance.js';
import { EdgeTree } from './edge-tree.js';
import { PlanarGraph } from './graph.js';
import { Lines, Nodes } from './lines.js';
import { Noder } from './noder.js';
import { Tracer } from './tracer.js';

/** A workspace that has grown to hold more vertices than this is let go after its use. */
const MAX_KEPT = 2 ** 16;

let kept: Workspace | undefined;

export class Workspace {
  readonly graph: PlanarGraph;
  readonly tracer: Tracer;
  readonly tree: EdgeTree;
  readonly noder: Noder;

  private constructor() {
    const lines = new Lines(new Nodes());
    this.tree = new EdgeTree(lines);
    this.noder = new Noder(lines, this.tree);
    this.graph = new PlanarGraph(lines, this.tree);
    this.tracer = new Tracer(this.graph);
  }

  /** Lends a workspace that has no lines yet. */
  static use<Result>(work: (workspace: Workspace) => Result): Result {
    const workspace = kept ?? new Workspace();
    kept = undefined;
    workspace.lines.clear();
    workspace.lines.nodes.count = 0;
    const result = work(workspace);
    const { x, nodes } = workspace.lines;
    if (Math.max(x.length, nodes.x.length) <= MAX_KEPT) kept = workspace;
    return result;
  }

  get lines(): Lines {
    return this.noder.lines;
  }

  /** Nodes the lines, and gives how many times they met. It is `Infinity`, and the lines are of no use, if that is more than `maxMeetings`. */
  node(maxMeetings: number, weld = WELD_DISTANCE): number {
    return this.noder.run(weld, Math.min(maxMeetings, MAX_MEETINGS));
  }

  /** Nodes the lines, and builds their graph. */
  build(weld = WELD_DISTANCE): PlanarGraph {
    if (this.node(Infinity, weld) === Infinity) throw tooManyMeetings();
    this.graph.build(this.lines);
    return this.graph;
  }
}

export function tooManyMeetings(): GeometryError {
  return new GeometryError(
    'too-large',
    'The edges cross or touch more than 2,000,000 times. Simplify the shapes, or split them into several.',
  );
}
