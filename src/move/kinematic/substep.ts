// What solids do to a body that they have run into within one substep.
import { type Colliders, only, where } from '../../cspace/colliders.js';
import { exposedFaces } from '../../cspace/contact/exposed.js';
import { manifoldsAt } from '../../cspace/contact/manifold.js';
import { gentlestFace } from '../../cspace/contact/stopping-face.js';
import { minTranslation, minTranslationIn } from '../../cspace/min-translation.js';
import type { ObstacleField } from '../../cspace/nearest-free/field.js';
import { obstacleOf } from '../../cspace/obstacle/obstacle-of.js';
import type { CSpaceObstacle } from '../../cspace/obstacle/obstacle.js';
import { fieldOf, meets } from '../../cspace/overlap.js';
import { traversePieces, visitorAt } from '../../cspace/pairs.js';
import { PiecePair } from '../../cspace/piece-pair.js';
import { movedBy, noiseOf, partOf, type Placed, radiusOf } from '../../geometry/placed.js';
import { MAX_SQUEEZE, QUANTUM, TOUCH_DISTANCE } from '../../math/tolerance.js';
import { Vec2, type XY } from '../../math/vec2.js';
import { overlaps } from '../../query/overlaps.js';
import type { Shape } from '../../shape/shape.js';
import { Body } from '../body/body.js';
import type { MoveContext } from '../body/context.js';
import { type Approach, isPushedInto, metFromFront, type OneWayContext } from '../body/one-way.js';
import { shiftBetween } from '../start/out-of-walls.js';
import type { PosedWorld } from '../world/posed-world.js';
import { type RigidGroup, STILL } from '../world/rigid-group.js';

/**
 * The solids that a body overlaps after a substep, and the short move out of them all. With no such move, the body is
 * crushed.
 */
export interface SolidPush {
  readonly ids: readonly number[];
  readonly pushOut: Vec2 | null;
  /** For a crushed body, the move out that was too long for this substep, if there is one nearby. */
  readonly escape?: Vec2 | null;
}

/**
 * A group that the body's own move was swept against. An overlap that this move left with the group's one-way items is a legal
 * pass-through, so they do not push.
 */
interface SweptGroup {
  readonly group: RigidGroup | null;
  /** The move, if it was swept against the group as that stood before the substep. Without it, the group stood where it ends. */
  readonly move?: XY;
}

interface PushOptions {
  readonly swept?: SweptGroup;
  /**
   * The move that the body would have made by itself, if this is only a trial of where a wedge takes it. Such a trial never
   * leads through a one-way item.
   */
  readonly wanted?: Vec2 | undefined;
}

export class Substep {
  readonly before: PosedWorld;
  readonly after: PosedWorld;
  readonly duration: number;
  /** The body at its start. */
  private readonly start: Shape;
  private readonly context: MoveContext;
  private readonly maxAdvance: number;

  constructor(start: Shape, before: PosedWorld, after: PosedWorld, context: MoveContext, maxAdvance: number) {
    this.before = before;
    this.after = after;
    this.duration = after.time - before.time;
    this.start = start;
    this.context = context;
    this.maxAdvance = maxAdvance;
  }

  /**
   * How the body is pushed if it ends `there`, or `null` if it is clear. A one-way item lets the body through rather than
   * crush it, except in a trial with `wanted`.
   */
  pushAt(there: Placed, { swept, wanted }: PushOptions = {}): SolidPush | null {
    const { after } = this;
    const approaches = this.approachesTo(there, swept);
    const isPassing = (approach: Approach): boolean =>
      after.groupOf(approach.after.id) === swept?.group &&
      (swept.move ? approach.before.depthAt(swept.move.x, swept.move.y) : approach.after.depthAt(0, 0)) >=
        TOUCH_DISTANCE;
    const holding = metFromFront(approaches, this.contextIn(this.before)).flatMap((approach) =>
      isPassing(approach) ? [] : approach.after,
    );
    const ids = after
      .idsAround(there, 0)
      .filter((id) =>
        after.traitsOf(id).isWall
          ? overlaps(there, after.shapeOf(id))
          : holding.some((obstacle) => obstacle.id === id && obstacle.depthAt(0, 0) >= TOUCH_DISTANCE),
      );
    if (ids.length === 0) return null;
    const move = shiftBetween(this.start, there);
    const isShort = (pushOut: Vec2): boolean => !this.isSqueezed(there, wanted ?? move, move.add(pushOut));
    const first = this.escapeAt(there, holding);
    if (first === Vec2.ZERO) return null;
    // The move out may itself lead into the front of a piece, such as the next tile of a door.
    const entered = approaches.flatMap((approach) =>
      first && !isPassing(approach) && isPushedInto(approach, first, this.contextIn(after))
        ? approach.after
        : [],
    );
    const escape = entered.length > 0 ? this.escapeAt(there, [...holding, ...entered]) : first;
    if (escape && isShort(escape)) return { ids, pushOut: escape };
    if (wanted || holding.length + entered.length === 0) return { ids, pushOut: null, escape };
    const outOfWalls = this.escapeAt(there, []);
    return outOfWalls === Vec2.ZERO
      ? null
      : { ids, pushOut: outOfWalls && isShort(outOfWalls) ? outOfWalls : null };
  }

  /**
   * Reports the moving solids of a push, where they touched the body before the substep, or else where they touch it after
   * the push.
   */
  report(there: Placed, { ids, pushOut }: SolidPush): void {
    const { before, after, start, context } = this;
    const around = pushOut ? after.idsAround(movedBy(there, pushOut.x, pushOut.y), TOUCH_DISTANCE) : ids;
    for (const id of new Set([...ids, ...around])) {
      if (context.hasMet(id) || after.groupOf(id) === STILL || !context.canBlock(id)) continue;
      const earlier = ids.includes(id) ? manifoldsAt(start, only(before.shapeOf(id)), 0, 0) : [];
      const manifolds =
        earlier.length > 0 || !pushOut
          ? earlier
          : manifoldsAt(there, only(after.shapeOf(id)), pushOut.x, pushOut.y);
      const met = gentlestFace(exposedFaces(manifolds), 0, 0);
      if (met && met.face.depth < TOUCH_DISTANCE)
        context.report(id, new Vec2(met.face.nx, met.face.ny), met.manifold.point);
    }
  }

  /** The move out of just the pushing walls, or zero if there is no short one. */
  shoveAt(there: Placed, isPusher: (id: number) => boolean): Vec2 {
    const pushOut = minTranslation(there, where(this.walls, isPusher), this.context.tieSign, this.maxPush);
    return pushOut && pushOut !== 'trapped' ? pushOut.vector : Vec2.ZERO;
  }

  /**
   * A crushed body moves in the direction of the push until it lies against a still wall. This returns that move, from the
   * start of the substep.
   */
  pinAt(there: Placed): Vec2 {
    const { start: subject, context, after } = this;
    const isMoving = (id: number): boolean => after.groupOf(id) !== STILL;
    const { x, y } = shiftBetween(subject, there).add(this.shoveAt(there, isMoving));
    const { location } = new Body({ subject, context, margin: 0, ignores: isMoving }, x, y);
    const motion = x !== 0 || y !== 0 ? location.castStraight(x, y) : null;
    return motion && motion.share < 1 ? Vec2.from(motion.end) : Vec2.ZERO;
  }

  /** The groups whose solids end the substep within `reach` of the body. */
  groupsAround(there: Placed, reach: number): RigidGroup[] {
    const { after, context } = this;
    // Bounds alone would not do: they change when a level is turned or tiled.
    const ids = after
      .idsAround(there, reach)
      .filter((id) => context.canBlock(id) && meets(there, only(after.shapeOf(id)), reach));
    return [...new Set(ids.map((id) => after.groupOf(id)))];
  }

  /**
   * Whether a body could only get out from between solids by a `move` that is far too long, so that it is crushed instead.
   * The body is safe if it goes on in its own direction, and the push is not far longer than its approach to the solids. It is
   * also safe if, as one of the solids sees it, the move is not far longer than the solids' approach to each other.
   */
  isSqueezed(there: Placed, wanted: Vec2, move: Vec2): boolean {
    const groups = this.groupsAround(there, MAX_SQUEEZE * this.maxAdvance);
    // The hinge of a turning solid counts too. Otherwise two gears that mesh would seem to stand still, and crush at any speed.
    const solids = groups.flatMap((group) => [this.carryOf(group), group.velocity.scale(this.duration)]);
    const turn = Math.max(0, ...groups.map(({ angle }) => Math.abs(angle))) * this.duration;
    const limitAmong = (moves: Vec2[]): number =>
      MAX_SQUEEZE * (diameterOf(moves) + turn * radiusOf(this.start.figure)) + QUANTUM;
    const goesOn = solids.some((solid) => move.subtract(solid).dot(wanted.subtract(solid)) >= 0);
    if (goesOn && move.distanceTo(wanted) <= limitAmong([wanted, ...solids])) return false;
    const limit = limitAmong(solids);
    return solids.every((solid) => move.distanceTo(solid) > limit);
  }

  /** No push in one substep is longer than this, as the body and a solid have each gone `maxAdvance` at most. */
  private get maxPush(): number {
    return 2 * MAX_SQUEEZE * this.maxAdvance + QUANTUM;
  }

  private get walls(): Colliders {
    return where(this.after, (id) => this.after.traitsOf(id).isWall);
  }

  /** The shortest move out of all walls and some one-way pieces. It is `Vec2.ZERO` if the body is clear, and `null` if there is none nearby. */
  private escapeAt(there: Placed, oneWays: readonly CSpaceObstacle[]): Vec2 | null {
    const field = withObstacles(fieldOf(there, this.walls), oneWays);
    const escape = minTranslationIn(field, noiseOf(there), this.context.tieSign, this.maxPush);
    return escape === 'trapped' ? null : (escape?.vector ?? Vec2.ZERO);
  }

  private contextIn(world: PosedWorld): OneWayContext {
    const { slopes, passesFloors, isDropping } = this.context;
    return { world, slopes, passesFloors, isDropping };
  }

  /** How far a group would carry the body in this substep. */
  private carryOf(group: RigidGroup): Vec2 {
    return group.displacementOf(this.start.centroid, this.before.time, this.duration);
  }

  /** The one-way pieces around `there`, and how the body came toward each of them. */
  private approachesTo(there: Placed, swept: SweptGroup | undefined): Approach[] {
    const { start, before, after, context } = this;
    const reach = this.maxPush;
    if (!after.idsAround(there, reach).some((id) => after.traitsOf(id).isOneWay)) return [];
    const approaches: Approach[] = [];
    const visitor = visitorAt(0, 0, reach, (pair) => {
      const { subjectPiece, collider, colliderPiece: piece, id } = pair;
      const posed = partOf(before.shapeOf(id), collider.partIndex);
      const index = collider.figure.pieces(collider.isInverted).pieces.indexOf(piece);
      const earlierPiece = posed.figure.pieces(posed.isInverted).pieces[index];
      const group = before.groupOf(id);
      approaches.push({
        // The swept move is exact. An estimate could lead into the seam between two tiles.
        move:
          group === swept?.group && swept.move
            ? swept.move
            : shiftBetween(start, there).subtract(this.carryOf(group)),
        after: obstacleOf(pair),
        before: obstacleOf(
          new PiecePair(partOf(start, pair.subject.partIndex), subjectPiece, posed, earlierPiece, id),
        ),
      });
    });
    traversePieces(
      there,
      where(after, (id) => context.canBlock(id) && after.traitsOf(id).isOneWay),
      visitor,
    );
    return approaches;
  }
}

/** The greatest distance between two of some vectors. */
function diameterOf(vectors: readonly Vec2[]): number {
  let most = 0;
  for (const a of vectors) for (const b of vectors) most = Math.max(most, a.distanceTo(b));
  return most;
}

/** A field with some more obstacles in it. */
function withObstacles(field: ObstacleField, obstacles: readonly CSpaceObstacle[]): ObstacleField {
  return (x, y, negligible, enough) => {
    let deepest = field(x, y, negligible, enough);
    for (const obstacle of obstacles) {
      const depth = obstacle.depthAt(x, y);
      if (depth > (deepest?.depth ?? negligible)) deepest = { obstacle, depth };
    }
    return deepest;
  };
}
