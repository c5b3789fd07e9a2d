// A wedge is two faces that move differently, and hold a body between them. Its *tip* is the place where the body touches both
// faces, and the body moves with that tip.
import type { ContactFace } from '../../cspace/contact/exposed.js';
import { COPLANAR_ANGLE, CORNER_RADIUS } from '../../math/tolerance.js';
import { Vec2 } from '../../math/vec2.js';
import type { NearbyGroup } from '../kinematic/nearby-group.js';
import type { Timeline } from '../kinematic/timeline.js';

export interface Wedge {
  readonly sides: readonly Side[];
  /** The velocity of its tip, per step. */
  readonly velocity: Vec2;
  /** The body's heading minus that velocity, split along the normals of the two faces. */
  readonly presses: readonly Vec2[];
  /** The sine of the angle between the faces. It is never negative. */
  readonly sine: number;
  /** Whether both faces are flat and do not turn, so that the tip keeps its velocity. */
  readonly isStraight: boolean;
  /** How long it takes until the body comes to the end of a flat face. */
  readonly duration: number;
  /** About how long it takes until the body has gone so far round an arc that this is no longer a wedge. */
  readonly timeOnArcs: number;
}

/** A face that the body touches, with the velocity of its solid there. */
interface Side extends ContactFace {
  readonly nearby: NearbyGroup;
  readonly normal: Vec2;
  readonly velocity: Vec2;
}

/**
 * The wedge that holds a body with some heading, or `null` if there is none, as between two parallel faces that close in. A wedge
 * that would carry the body into a third face is skipped. Of the rest, the one whose velocity is nearest to the heading wins.
 */
export function wedgeOf({ nearbyGroups, world }: Timeline, heading: Vec2): Wedge | null {
  const sides = nearbyGroups.flatMap((nearby) =>
    nearby.body.location.exposed.map(({ manifold, face }) => {
      const velocity = nearby.group.velocityAt(manifold.point, world.time);
      return { nearby, manifold, face, normal: new Vec2(face.nx, face.ny), velocity };
    }),
  );
  const wedges = sides.flatMap((a, i) =>
    sides.slice(0, i).flatMap((b) => {
      const wedge = a.nearby !== b.nearby && wedgeBetween(a, b, heading);
      return wedge && !sides.some((side) => leadsInto(side, wedge.velocity)) ? wedge : [];
    }),
  );
  return wedges.sort((a, b) => a.velocity.distanceTo(heading) - b.velocity.distanceTo(heading)).at(0) ?? null;
}

function wedgeBetween(a: Side, b: Side, heading: Vec2): Wedge | null {
  const sine = a.normal.cross(b.normal);
  if (Math.abs(sine) <= COPLANAR_ANGLE) return null;
  // Along the normal of each face, the tip has the speed of that face.
  const [speedA, speedB] = [a, b].map(({ velocity, normal }) => velocity.dot(normal) / sine);
  const velocity = a.normal.scale(speedB).subtract(b.normal.scale(speedA)).perpendicular();
  // The *press* is the part of the heading that the wedge stops.
  const press = heading.subtract(velocity);
  const [outOfA, outOfB] = [press.cross(b.normal) / sine, a.normal.cross(press) / sine];
  const duration = Math.min(timeOnFace(a, velocity), timeOnFace(b, velocity));
  // A face does not hold a body that pulls away from it, or that is leaving its end.
  if (Math.max(outOfA, outOfB) > a.nearby.body.location.noise || duration === 0) return null;
  return {
    sides: [b, a],
    velocity,
    presses: [a.normal.scale(outOfA), b.normal.scale(outOfB)],
    sine: Math.abs(sine),
    isStraight: [a, b].every(({ face, nearby }) => face.radius === 0 && nearby.group.angle === 0),
    duration,
    timeOnArcs: Math.min(timeOnArc(a, b, velocity, press), timeOnArc(b, a, velocity, press)),
  };
}

function leadsInto({ nearby, manifold, velocity: faceVelocity }: Side, velocity: Vec2): boolean {
  const { x, y, length } = velocity.subtract(faceVelocity);
  return manifold.blocks(x, y, COPLANAR_ANGLE * length + nearby.body.location.noise);
}

/** How fast a body with some velocity slides over a face, along (-ny, nx). */
function speedAlong({ normal, velocity: faceVelocity }: Side, velocity: Vec2): number {
  return normal.cross(velocity.subtract(faceVelocity));
}

/** How long a body with some velocity stays on a flat face. For an arc, see `timeOnArc`. */
function timeOnFace(side: Side, velocity: Vec2): number {
  const { nearby, manifold, face } = side;
  const { noise } = nearby.body.location;
  const speed = speedAlong(side, velocity);
  if (face.radius !== 0 || Math.abs(speed) <= noise) return Infinity;
  const span = manifold.obstacle.spanFrom(0, 0, face, Math.sign(speed), noise);
  return span?.face.radius === 0 ? span.to / Math.abs(speed) : 0;
}

/**
 * The normal of an arc turns as the body moves along it. The wedge ends when that normal is opposite to the press, as the other
 * face then bears nothing. It also ends when the two faces are parallel. This estimates the time until either happens.
 */
function timeOnArc(side: Side, other: Side, velocity: Vec2, press: Vec2): number {
  const { face, normal } = side;
  if (face.radius === 0) return Infinity;
  const angularVelocity = speedAlong(side, velocity) / face.radius;
  const times = [press.normalize(), other.normal].map((end) => end.cross(normal) / angularVelocity);
  return Math.min(...times.filter((time) => time > 0));
}

/**
 * A *lean* is a small move into both faces, which the push out then undoes. It is as far as the body would press in some time, up to
 * the length `limit`. Each press is limited separately, so that a strong one does not hide a weak one.
 */
export function leanOf({ sides, presses, sine, isStraight }: Wedge, duration: number, limit: number): Vec2 {
  // A long lean can take the body round a corner too early. In a straight wedge, a tiny one is enough to detect both faces.
  // On an arc, it stays well short of the narrowest place, which lies about `radius * sine` ahead.
  const radius = Math.min(...sides.map(({ face }) => Math.abs(face.radius) || Infinity));
  const most = Math.min(limit, isStraight ? CORNER_RADIUS / sine : (radius * sine) / 4);
  const [first, second] = presses.map((press) => limited(press.scale(duration), most / sine));
  return limited(first.add(second), most);
}

function limited(vector: Vec2, length: number): Vec2 {
  return vector.scale(Math.min(1, length / vector.length));
}
