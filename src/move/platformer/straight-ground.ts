// For the fast path: ground that runs in one straight line under a walking body, as tiles and ramps mostly do.
import { chordOf } from '../../cspace/curves.js';
import { Facing, type MovingSubject } from '../../cspace/fast-path/facing.js';
import { PairSweep } from '../../cspace/fast-path/pair-sweep.js';
import { depthBehindEdge } from '../../cspace/obstacle/minkowski.js';
import { isWholePair, traverseCollider, visitorAt } from '../../cspace/pairs.js';
import { PiecePair } from '../../cspace/piece-pair.js';
import { extentOf } from '../../geometry/measures.js';
import { noiseOf, type Placed } from '../../geometry/placed.js';
import { FAST_PATH_MARGIN, MIN_NOISE, PARALLEL_ANGLE, QUANTUM, SLOPE_SLOP } from '../../math/tolerance.js';
import { dot, Vec2, type XY } from '../../math/vec2.js';
import { sortFew } from '../../spatial/sort.js';
import type { Slopes } from '../body/slopes.js';
import type { SolidHit, World } from '../world/world.js';

/**
 * A face in the line of the ground. The body is on the face between the distances `from` and `to` of its walk. `point` is the
 * middle of the contact at the end of the walk.
 */
interface Floor extends SolidHit {
  readonly pair: PiecePair;
  readonly from: number;
  readonly to: number;
  /** The length of the contact at the end of the walk. */
  readonly width: number;
}

/** These are slow to make, so all pairs share them. */
const facing = /* @__PURE__ */ new Facing();
const sweep = /* @__PURE__ */ new PairSweep();

/** A body that is nearer than this to the end of a face is exactly on the joint. The general path allows twice as much. */
const JOINT_TOLERANCE = MIN_NOISE / 2;

/** On a slope that is gentler than this, but not level, the tolerances of the general path decide what the body meets. */
const MIN_SLOPE = 100 * SLOPE_SLOP;

/** A walk along straight ground, from where the body stands. */
export class StraightGround implements MovingSubject {
  readonly dx: number;
  readonly dy: number;
  readonly noise: number;
  /** How far the walk rises. */
  readonly climb: number;
  private readonly subject: Placed;
  private readonly normal: Vec2;
  private readonly world: World;
  /** The length of the walk. It is negative if the walk goes against (-ny, nx). */
  private readonly signedLength: number;
  private readonly floors: Floor[] = [];

  /** `run` is how far the walk goes toward `right`, and `normal` is that of the ground. */
  private constructor(subject: Placed, run: number, normal: Vec2, { right, up }: Slopes, world: World) {
    this.climb = (-run * dot(normal, right)) / dot(normal, up);
    this.dx = run * right.x + this.climb * up.x;
    this.dy = run * right.y + this.climb * up.y;
    this.noise = noiseOf(subject);
    this.subject = subject;
    this.normal = normal;
    this.world = world;
    this.signedLength = normal.x * this.dy - normal.y * this.dx;
  }

  /** The walk, if floors hold the body all the way and nothing else is near. */
  static under(subject: Placed, run: number, slopes: Slopes, world: World): StraightGround | null {
    const reach = Math.abs(run);
    // All pairs within reach are gathered at once, and a long walk would gather too many.
    if (reach > extentOf(subject.figure)) return null;
    const pairs = pairsAround(subject, reach, world);
    const ground = new StraightGround(subject, run, slopeUnder(pairs, slopes) ?? slopes.up, slopes, world);
    const height = Math.abs(ground.climb);
    const pairsOnWalk = height > reach + FAST_PATH_MARGIN ? pairsAround(subject, height, world) : pairs;
    for (const pair of pairsOnWalk)
      if (!ground.isGround(pair) && !sweep.misses(subject, ground.lookAhead, pair)) return null;
    return ground.isUnbroken() ? ground : null;
  }

  /**
   * The floors that the step meets, and the one that it ends on. Uphill, it meets every floor on the way. Otherwise it meets
   * only those that support the body at the end. It is `null` if the general path must decide.
   */
  report(): { log: SolidHit[]; floor: SolidHit } | null {
    const length = Math.abs(this.signedLength);
    const atEnd = this.floorsAt(length) ?? [];
    let supports = atEnd;
    let last = atEnd.at(0);
    if (atEnd.some((floor) => meetsCornerToCorner(floor, length))) {
      // A floor that meets the body corner to corner is no support, unless a slanted side of one lies above the other.
      supports = atEnd.filter((floor) => !meetsCornerToCorner(floor, length));
      if (
        atEnd.some((floor) => !supports.includes(floor) && overlapOfBoxes(floor.pair, this.dx).x > this.noise)
      )
        return null;
      // The body ends on such a floor only if the ground goes on from that corner.
      last = atEnd.find(({ point }) =>
        supports.some((floor) => point.distanceTo(floor.point) <= floor.width / 2 + QUANTUM),
      );
    }
    const log = this.climb > 0 ? this.floorsUphill() : supports;
    return last && log ? { log, floor: last } : null;
  }

  /** Whether a pair lies well below the line, or is a plain wall in the line. Each floor in the line is recorded. */
  private isGround(pair: PiecePair): boolean {
    const { normal, world, noise, signedLength } = this;
    const { id, colliderPiece, radii } = pair;
    // A half-plane has no vertices that would show which way it faces.
    if (colliderPiece.kind !== 'polygon' && normal.distanceTo(colliderPiece.normalAt(0)) > PARALLEL_ANGLE)
      return false;
    const { gap, isDistinct, ahead, behind, width } = facing.measureAt(this, pair, 1, normal);
    if (gap - radii > FAST_PATH_MARGIN) return true;
    const isInLine = isDistinct && Math.abs(gap - radii) <= noise;
    if (!isInLine || !world.traitsOf(id).isWall || world.conveyorSpeedOf(id) !== 0) return false;
    // A piece may reach the line at one point only, as the tile under a ramp does. A convex body passes over that point on
    // another floor. But a second foot of a body could stand on the point alone.
    if (ahead + behind <= noise) return this.subject.figure.isWhole;
    const from = Math.abs(signedLength) - (signedLength < 0 ? ahead : behind);
    const to = Math.abs(signedLength) + (signedLength < 0 ? behind : ahead);
    this.floors.push({ id, normal, point: facing.point, pair, from, to, width });
    return true;
  }

  /** The walk's move. A sweep needs some length, so a body that stands still looks a little ahead. */
  private get lookAhead(): XY {
    const { normal, signedLength, dx, dy } = this;
    return Math.abs(signedLength) > FAST_PATH_MARGIN
      ? { x: dx, y: dy }
      : normal.perpendicular().scale((signedLength < 0 ? -2 : 2) * FAST_PATH_MARGIN);
  }

  /** Whether the floors have no gap from before the start of the walk until after its end. */
  private isUnbroken(): boolean {
    let covered = -FAST_PATH_MARGIN;
    for (const { from, to } of sortFew(this.floors, (a, b) => a.from - b.from))
      if (from <= covered + JOINT_TOLERANCE) covered = Math.max(covered, to);
    return covered > Math.abs(this.signedLength) + FAST_PATH_MARGIN;
  }

  /** The floors that the body touches at a distance of its walk, by id. It is `null` if the general path must decide. */
  private floorsAt(distance: number): Floor[] | null {
    // On a gentle slope, a level foot stays within the quantum of a floor for a long way past its end.
    const slack = Math.max(FAST_PATH_MARGIN, QUANTUM / (Math.abs(this.normal.x) || 1));
    const touched: Floor[] = [];
    for (const floor of this.floors) {
      const inset = insetOf(floor, distance);
      // A round body still touches a floor for a little way past its end.
      const margin = slack + chordOf(floor.pair.radii, QUANTUM);
      if (inset < -margin) continue;
      const isOnJoint = Math.abs(inset) <= JOINT_TOLERANCE;
      if (!(inset > margin || isOnJoint) || touched.some(({ id }) => id === floor.id)) return null;
      touched.push(floor);
    }
    return sortFew(touched, (a, b) => a.id - b.id);
  }

  /**
   * The floors of a walk uphill, each where the body first meets it. It is `null` if the body starts near a joint, lies on two
   * floors at once, or meets one item twice.
   */
  private floorsUphill(): SolidHit[] | null {
    const { floors, normal } = this;
    const length = Math.abs(this.signedLength);
    // A floor that ends where the walk starts is still in the way of a level move, if the body reaches below its top.
    const atStart = this.floorsAt(0)?.filter(
      ({ to, pair }) => to > JOINT_TOLERANCE || overlapOfBoxes(pair, 0).y > this.noise,
    );
    const later = floors.filter(({ from }) => from > JOINT_TOLERANCE && from <= length + JOINT_TOLERANCE);
    const overlaps = floors.some((floor, i) => i > 0 && floor.from < floors[i - 1].to - JOINT_TOLERANCE);
    const met = atStart && !overlaps ? [...atStart, ...later] : [];
    if (met.length === 0 || met.some((floor, i) => i > 0 && floor.id === met[i - 1].id)) return null;
    return met.map(({ pair, from }) => ({
      id: pair.id,
      normal,
      point: facing.measureAt(this, pair, Math.max(0, from) / length, normal).point,
    }));
  }
}

/** The normal of a sloping floor whose line the body lies on, if there is one. */
function slopeUnder(pairs: readonly PiecePair[], slopes: Slopes): Vec2 | undefined {
  for (const pair of pairs) {
    for (let edge = 0; edge < pair.colliderPiece.edgeCount; edge++) {
      const { x: nx, y: ny } = pair.colliderPiece.normalAt(edge);
      const isSlope = Math.abs(nx) > MIN_SLOPE && slopes.isFloor({ nx, ny });
      if (isSlope && Math.abs(depthBehindEdge(pair, edge)) <= noiseOf(pair.subject)) return new Vec2(nx, ny);
    }
  }
  return undefined;
}

/** How far within a floor's ends the body is, at a distance of its walk. */
function insetOf({ from, to }: Floor, distance: number): number {
  return Math.min(distance - from, to - distance);
}

function meetsCornerToCorner(floor: Floor, distance: number): boolean {
  return floor.pair.radii === 0 && insetOf(floor, distance) <= JOINT_TOLERANCE;
}

/** How far the boxes of two pieces overlap along each axis, with the subject moved by `dx` along x. */
function overlapOfBoxes(
  { subjectPiece: own, colliderPiece: theirs, offsetX, offsetY, radii }: PiecePair,
  dx: number,
): XY {
  return {
    x: Math.min(own.maxX + dx - offsetX - theirs.minX, theirs.maxX + offsetX - own.minX - dx) + radii,
    y: Math.min(own.maxY - offsetY - theirs.minY, theirs.maxY + offsetY - own.minY) + radii,
  };
}

/** The pairs of pieces whose boxes come within `reach` of each other, in the order of their items. */
function pairsAround(subject: Placed, reach: number, world: World): PiecePair[] {
  const pairs: PiecePair[] = [];
  const margin = reach + 3 * FAST_PATH_MARGIN;
  for (const id of world.idsAround(subject, margin)) {
    const collider = world.shapeOf(id);
    if (isWholePair(subject, collider)) pairs.push(PiecePair.ofWhole(subject, collider, id));
    else
      traverseCollider(
        collider,
        id,
        subject,
        visitorAt(0, 0, margin, (pair) => pairs.push(pair)),
      );
  }
  return pairs;
}
