// A wedge is two faces that move differently, and hold a body between them. The body then moves with the tip of the wedge.
import { COPLANAR_ANGLE } from '../../math/tolerance.js';
import { Vec2 } from '../../math/vec2.js';
import type { NearbyGroup } from '../kinematic/nearby-group.js';
import type { Timeline } from '../kinematic/timeline.js';

export interface Wedge {
  /** The velocity of its tip, per step. */
  readonly velocity: Vec2;
  /** The rest of the body's heading, in two parts. Each part leads straight into one face. */
  readonly presses: readonly Vec2[];
  /** The sine of the angle between the faces. It is never negative. */
  readonly sine: number;
}

/**
 * The wedge that holds a body with some heading. Its tip leads into no other solid, and of several, it is nearest to the heading.
 * It is `null` if there is none, as between two parallel faces that close in.
 */
export function wedgeOf({ nearbyGroups, world, timeLeft }: Timeline, heading: Vec2): Wedge | null {
  const faces = nearbyGroups.flatMap((nearby) =>
    nearby.body.location.exposed.map(({ manifold, face }) => {
      const normal = new Vec2(face.nx, face.ny);
      return { nearby, normal, speed: nearby.group.velocityAt(manifold.point, world.time).dot(normal) };
    }),
  );
  const wedges = faces.flatMap((a, i) =>
    faces.slice(0, i).flatMap((b) => {
      const sine = a.normal.cross(b.normal);
      if (a.nearby === b.nearby || Math.abs(sine) <= COPLANAR_ANGLE) return [];
      // Along the normal of each face, this has the speed of that face.
      const velocity = a.normal
        .scale(b.speed / sine)
        .subtract(b.normal.scale(a.speed / sine))
        .perpendicular();
      const lost = heading.subtract(velocity);
      const presses = [
        a.normal.scale(lost.cross(b.normal) / sine),
        b.normal.scale(a.normal.cross(lost) / sine),
      ];
      const isOpen = (other: NearbyGroup): boolean =>
        other === a.nearby || other === b.nearby || !other.blocks(velocity, timeLeft);
      return nearbyGroups.every(isOpen) ? { velocity, presses, sine: Math.abs(sine) } : [];
    }),
  );
  return wedges.sort((a, b) => a.velocity.distanceTo(heading) - b.velocity.distanceTo(heading)).at(0) ?? null;
}

/**
 * How far a body would press into a wedge in some time, cut down to the length `most`. The two presses are cut down apart, so
 * that a hard press on one face does not drown a light press on the other.
 */
export function leanOf({ presses, sine }: Wedge, duration: number, most: number): Vec2 {
  const [first, second] = presses.map((press) => limited(press.scale(duration), most / sine));
  return limited(first.add(second), most);
}

function limited(vector: Vec2, length: number): Vec2 {
  return vector.scale(Math.min(1, length / vector.length));
}
