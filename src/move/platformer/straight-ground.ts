// For the fast path: ground that runs in one straight line under a walking body, as tiles and ramps mostly do.
import { FastCast } from '../../cspace/fast-path/cast.js';
import { Facing, type MovingSubject } from '../../cspace/fast-path/facing.js';
import type { PiecePair } from '../../cspace/piece-pair.js';
import { noiseOf, type Placed } from '../../geometry/placed.js';
import { FAST_PATH_MARGIN, MIN_NOISE, PARALLEL_ANGLE } from '../../math/tolerance.js';
import { dot, Vec2 } from '../../math/vec2.js';
import { sortFew } from '../../spatial/sort.js';
import type { Slopes } from '../body/slopes.js';
import type { SolidHit, World } from '../world/world.js';

/** A face in the line of the ground. The body is on it between the distances `from` and `to` of its walk. */
interface Floor extends SolidHit {
  readonly pair: PiecePair;
  readonly from: number;
  readonly to: number;
}

/** V8 allocates each number in a new object apart, so one `Facing` is used for every pair. */
const facing = /* @__PURE__ */ new Facing();

/** A body that ends nearer than this to the end of a face is on the joint. The general path allows twice as much. */
const ON_JOINT = MIN_NOISE / 2;

/** A walk by `run` along the line that has some normal, from where the body stands. */
export class StraightGround implements MovingSubject {
  readonly dx: number;
  readonly dy: number;
  readonly noise: number;
  /** How far the walk rises. */
  readonly climb: number;
  private readonly subject: Placed;
  private readonly normal: Vec2;
  private readonly world: World;
  /** How far the walk goes along (-ny, nx). */
  private readonly slide: number;
  private readonly floors: Floor[] = [];

  private constructor(subject: Placed, run: number, normal: Vec2, { right, up }: Slopes, world: World) {
    this.climb = (-run * dot(normal, right)) / dot(normal, up);
    this.dx = run * right.x + this.climb * up.x;
    this.dy = run * right.y + this.climb * up.y;
    this.noise = noiseOf(subject);
    this.subject = subject;
    this.normal = normal;
    this.world = world;
    this.slide = normal.x * this.dy - normal.y * this.dx;
  }

  /**
   * The walk, if floors hold the body all the way and nothing else is near. A level cast serves for level ground. On a slope,
   * that cast finds the floor's normal, and a second cast follows the floor.
   */
  static under(subject: Placed, run: number, slopes: Slopes, world: World): StraightGround | null {
    const level = new StraightGround(subject, run, slopes.up, slopes, world);
    const cast = level.cast();
    if (level.isPlain(cast)) return level;
    const face = cast.hit ?? cast.skimmed?.find((other) => slopes.isFloor(other));
    if (!face || !slopes.isFloor(face)) return null;
    const slope = new StraightGround(subject, run, new Vec2(face.nx, face.ny), slopes, world);
    return slope.isPlain(slope.cast()) ? slope : null;
  }

  /**
   * The floors that the walk meets, in order, and the floor that it ends on. Uphill, the run itself meets each floor as it
   * gets there. Otherwise only the body's weight meets those at the end. It is `null` if the general path has to tell.
   */
  contacts(): { log: SolidHit[]; floor: SolidHit } | null {
    const atEnd = this.floorsAt(Math.abs(this.slide));
    if (!atEnd) return null;
    const bearing = atEnd.filter((floor) => this.bears(floor, Math.abs(this.slide)));
    const log = this.climb > 0 ? this.floorsUphill() : bearing;
    return log && bearing.length > 0 ? { log: log.map(hitOf), floor: hitOf(atEnd[0]) } : null;
  }

  /** Takes a pair that does not rise above the line. The cast then need not look at it. */
  takes(pair: PiecePair): boolean {
    const { normal, world, noise, slide } = this;
    const { id, colliderPiece, radii } = pair;
    // A half-plane has no vertices that would show which way it faces.
    if (colliderPiece.kind !== 'polygon' && normal.distanceTo(colliderPiece.normalAt(0)) > PARALLEL_ANGLE)
      return false;
    const { gap, isDistinct, ahead, behind } = facing.measureAt(this, pair, 1, normal);
    if (gap - radii > FAST_PATH_MARGIN) return true;
    const isInLine = isDistinct && Math.abs(gap - radii) <= noise;
    if (!isInLine || !world.traitsOf(id).isWall || world.conveyorSpeedOf(id) !== 0) return false;
    const from = Math.abs(slide) - (slide < 0 ? ahead : behind);
    const to = Math.abs(slide) + (slide < 0 ? behind : ahead);
    // A mere corner in the line lies under a joint, such as that of the tile below a ramp.
    if (to - from > noise) this.floors.push({ id, normal, point: facing.point, pair, from, to });
    return true;
  }

  private cast(): FastCast {
    // A cast needs some length, so a body that stands still looks a little ahead.
    const isStill = Math.abs(this.slide) <= FAST_PATH_MARGIN;
    const move = isStill
      ? this.normal.perpendicular().scale((this.slide < 0 ? -2 : 2) * FAST_PATH_MARGIN)
      : { x: this.dx, y: this.dy };
    return FastCast.run('sweep', this.subject, this.world, move, 1, this);
  }

  /** Whether the cast met nothing else, and the floors have no gap from before the start of the walk until after its end. */
  private isPlain({ isSure, hit, skimmed }: FastCast): boolean {
    if (!isSure || hit || skimmed) return false;
    let covered = -FAST_PATH_MARGIN;
    for (const { from, to } of sortFew(this.floors, byStart))
      if (from <= covered + ON_JOINT) covered = Math.max(covered, to);
    return covered > Math.abs(this.slide) + FAST_PATH_MARGIN;
  }

  /** The floors that the body touches at a distance of its walk, by id. It is `null` near a joint, unless right on it. */
  private floorsAt(distance: number): Floor[] | null {
    const touched: Floor[] = [];
    for (const floor of this.floors) {
      const inset = insetOf(floor, distance);
      if (inset < -FAST_PATH_MARGIN) continue;
      const isClear = inset > FAST_PATH_MARGIN || Math.abs(inset) <= ON_JOINT;
      if (!isClear || touched.some(({ id }) => id === floor.id)) return null;
      touched.push(floor);
    }
    return sortFew(touched, byId);
  }

  /** A floor that a box meets corner to corner bears none of its weight. */
  private bears(floor: Floor, distance: number): boolean {
    return floor.pair.radii > 0 || insetOf(floor, distance) > ON_JOINT;
  }

  /** The floors of a walk uphill, each where the body first meets it. It is `null` if the body lies flat on two at once. */
  private floorsUphill(): SolidHit[] | null {
    const length = Math.abs(this.slide);
    const atStart = this.floorsAt(0)?.filter((floor) => floor.to > ON_JOINT || this.bears(floor, 0));
    const later = this.floors.filter(({ from }) => from > ON_JOINT && from <= length + ON_JOINT);
    const overlaps = this.floors.some((floor, i) => i > 0 && floor.from < this.floors[i - 1].to - ON_JOINT);
    const met = atStart && !overlaps ? [...atStart, ...later] : [];
    if (met.length === 0 || met.some((floor, i) => i > 0 && floor.id === met[i - 1].id)) return null;
    return met.map(({ id, normal, pair, from }) => ({
      id,
      normal,
      point: facing.measureAt(this, pair, Math.max(0, from) / length, normal).point,
    }));
  }
}

/** How far within a floor's ends the body is, at a distance of its walk. */
function insetOf({ from, to }: Floor, distance: number): number {
  return Math.min(distance - from, to - distance);
}

function hitOf({ id, normal, point }: SolidHit): SolidHit {
  return { id, normal, point };
}

function byStart(a: Floor, b: Floor): number {
  return a.from - b.from;
}

function byId(a: Floor, b: Floor): number {
  return a.id - b.id;
}
