import type { ContactFace } from '../../cspace/contact/exposed.js';
import { gentlestFace, stoppingFace } from '../../cspace/contact/stopping-face.js';
import { Line } from '../../cspace/curves.js';
import { lengthOf } from '../../math/portable.js';
import { Vec2 } from '../../math/vec2.js';
import { sortFew } from '../../spatial/sort.js';
import type { MoveContext } from './context.js';
import { type BodySpec, ObstacleCache } from './obstacle-cache.js';
import { reportSensorsAlong } from '../sensors.js';
import { type Motion, spanOf, Location } from './location.js';

/** A subject on its way through one step. It goes only by motions, and notes what it meets. */
export class Body {
  location: Location;
  /** The share of the step's time that it has not yet spent. */
  timeLeft = 1;
  readonly context: MoveContext;

  /** (dx, dy) is the way that it is likely to go first. */
  constructor(spec: BodySpec, dx: number, dy: number) {
    this.context = spec.context;
    this.location = new Location(new ObstacleCache(spec, 0, 0, dx, dy), 0, 0);
  }

  /** Takes a motion, in a share of the time that is left. */
  go(motion: Motion, share: number): void {
    const { sensorSweep } = this.context;
    const timeLeft = this.timeLeft * (1 - share);
    if (sensorSweep) sensorSweep.along(motion, this.timeLeft, timeLeft);
    else if (motion.cache.sensors.length > 0) reportSensorsAlong(motion.cache, spanOf(motion));
    this.location = motion.end;
    this.timeLeft = timeLeft;
  }

  /** Reports the sensors that it is in. */
  reportSensors(): void {
    const { x, y, cache } = this.location;
    if (cache.sensors.length > 0) reportSensorsAlong(cache, { curve: new Line(x, y, 1, 0), from: 0, to: 0 });
  }

  /** Makes one-way floors let it through, or hold it. */
  setPassesFloors(passes: boolean): void {
    const { context, location } = this;
    if (context.passesFloors === passes) return;
    context.passesFloors = passes;
    this.location = new Location(location.cache, location.x, location.y);
  }

  /** Reports what stands in the way of a move as met, and gives those faces. None is a seam. */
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
}

function byCollider(a: ContactFace, b: ContactFace): number {
  return a.manifold.obstacle.id - b.manifold.obstacle.id;
}
