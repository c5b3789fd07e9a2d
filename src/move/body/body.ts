import type { ContactFace } from '../../cspace/contact/exposed.js';
import { gentlestFace, stoppingFace } from '../../cspace/contact/stopping-face.js';
import { lengthOf } from '../../math/portable.js';
import { Vec2 } from '../../math/vec2.js';
import { sortFew } from '../../spatial/sort.js';
import type { MoveContext } from './context.js';
import { Location, type Motion } from './location.js';
import { type BodySpec, ObstacleCache } from './obstacle-cache.js';
import { SensorSweep } from './sensor-sweep.js';

/** A shape during one step. It changes its location only by free motions, and reports what it meets to the context. */
export class Body {
  location: Location;
  /** The share of the step's time that it has not yet spent. */
  timeLeft = 1;
  readonly context: MoveContext;

  /** (dx, dy) is the body's likely first move. The obstacles along it are gathered at once. */
  constructor(spec: BodySpec, dx: number, dy: number) {
    this.context = spec.context;
    this.location = new Location(new ObstacleCache(spec, 0, 0, dx, dy), 0, 0);
  }

  /** Makes a motion, which uses up `share` of the time that is left. */
  go(motion: Motion, share: number): void {
    const timeLeft = this.timeLeft * (1 - share);
    this.sensorSweepIn(motion.cache)?.along(motion, this.timeLeft, timeLeft);
    this.location = motion.end;
    this.timeLeft = timeLeft;
  }

  /** Reports the sensors that it is in. */
  reportSensors(): void {
    this.sensorSweepIn(this.location.cache)?.here();
  }

  /** Makes one-way floors let it through, or hold it. */
  setPassesFloors(passes: boolean): void {
    const { context, location } = this;
    if (context.passesFloors === passes) return;
    context.passesFloors = passes;
    this.location = new Location(location.cache, location.x, location.y);
  }

  /** Reports the faces that block a move from here, and returns them. Seams between tiles are left out. */
  reportBlockers(dx: number, dy: number): ContactFace[] {
    const { location, context } = this;
    const length = lengthOf(dx, dy);
    const blockers = location.manifolds.filter((manifold) => location.isBlockedBy(manifold, dx, dy));
    const faces: ContactFace[] = [];
    for (const blocker of blockers) {
      const face = gentlestFace(
        location.exposed.filter(({ manifold }) => manifold === blocker),
        dx / length,
        dy / length,
      );
      if (face) faces.push(face);
    }
    if (faces.length === 0 && blockers.length > 0)
      faces.push(stoppingFace(blockers, location.exposed, dx / length, dy / length));
    for (const { manifold, face } of sortFew(faces, byCollider)) {
      const { id } = manifold.obstacle;
      if (!context.isLogged(id, face.nx, face.ny))
        context.report(id, new Vec2(face.nx, face.ny), manifold.point);
    }
    return faces;
  }

  /** Among moving solids one sweep follows the whole step. Otherwise a sweep is needed only where a sensor is near. */
  private sensorSweepIn({ sensors }: ObstacleCache): SensorSweep | null {
    const { context, location } = this;
    return context.sensorSweep ?? (sensors.length > 0 ? new SensorSweep(location.placed, context) : null);
  }
}

function byCollider(a: ContactFace, b: ContactFace): number {
  return a.manifold.obstacle.id - b.manifold.obstacle.id;
}
