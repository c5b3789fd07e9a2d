import type { ContactFace } from '../../cspace/contact/exposed.js';
import type { ContactManifold } from '../../cspace/contact/manifold.js';
import type { Face } from '../../cspace/obstacle/grown-polygon.js';
import { COPLANAR_ANGLE, SLOPE_SLOP } from '../../math/tolerance.js';
import { Vec2, type XY } from '../../math/vec2.js';
import type { Location } from './location.js';
import { Walker } from './walker.js';

type Normal = Pick<Face, 'nx' | 'ny'>;

/** The cosine and the sine of the steepest walkable slope. */
type Limit = Readonly<Record<'cos' | 'sin', number>>;

/**
 * A platformer's axes, and what they make of a face. A *floor* faces `up` and is no steeper than `maxSlope`, a
 * *ceiling* is its like that faces down, and any other face is *steep*. A *side* is 1 toward `right`, and -1 away from it.
 */
export class Slopes {
  readonly up: Vec2;
  readonly right: Vec2;
  /** The rise of the steepest slope that counts as walkable, a hair over the limit, for each unit of run. */
  readonly gradient: number;
  /** The normals at which an arc turns from one kind of face into another, or is level or upright. */
  readonly stops: readonly XY[];
  private readonly limit: Limit;
  private readonly walkers: readonly Walker[];

  constructor(up: Vec2, right: Vec2, limit: Limit) {
    const { cos, sin } = limit;
    this.up = up;
    this.right = right;
    this.limit = limit;
    this.gradient = sin / cos + SLOPE_SLOP / (cos * cos);
    this.stops = [1, -1].flatMap((sign) => [
      this.vector(sign * sin, cos),
      this.vector(sign * sin, -cos),
      this.vector(sign, 0),
      this.vector(0, sign),
    ]);
    this.walkers = [1, -1].map((side) => new Walker(this.vector(side, 0), up, this.stops));
  }

  /** The same axes, turned so that a unit vector is up. They keep their slope limit, unless another is given. */
  turnedTo(up: Vec2, limit = this.limit): Slopes {
    return new Slopes(up, up.perpendicular().scale(this.up.cross(this.right) > 0 ? 1 : -1), limit);
  }

  /** The vector with these parts along `right` and `up`. */
  vector(run: number, rise: number): Vec2 {
    const { right, up } = this;
    return new Vec2(run * right.x + rise * up.x, run * right.y + rise * up.y);
  }

  toward(side: number): Walker {
    return this.walkers[side < 0 ? 1 : 0];
  }

  /** The part of a face's normal along `up`. */
  upwardOf({ nx, ny }: Normal): number {
    return nx * this.up.x + ny * this.up.y;
  }

  /** The side that a face stands against. It is the side on which the face rises. */
  uphillOf({ nx, ny }: Normal): number {
    return -Math.sign(nx * this.right.x + ny * this.right.y);
  }

  isFloor(face: Normal): boolean {
    return this.isLevel(face, 1);
  }

  /** Whether a manifold keeps the body from going straight up, for 1, or straight down, for -1. */
  bars(manifold: ContactManifold, sign: number): boolean {
    return manifold.blocks(sign * this.up.x, sign * this.up.y, COPLANAR_ANGLE);
  }

  /** Of several, that of the first item. */
  floorOf(touch: Touching): ContactFace | null {
    return this.levelFaceOf(touch, 1);
  }

  ceilingOf(touch: Touching): ContactFace | null {
    return this.levelFaceOf(touch, -1);
  }

  /** A steep face. Of walls on both sides, the one toward `side`. */
  wallOf({ exposed }: Touching, side: number, except?: ContactManifold): ContactFace | null {
    let found: ContactFace | null = null;
    for (const contact of exposed) {
      const { manifold, face } = contact;
      if (manifold === except || this.isLevel(face, 1) || this.isLevel(face, -1)) continue;
      const uphill = this.uphillOf(face);
      const isBetter = !found || (uphill === side && this.uphillOf(found.face) !== side);
      if (isBetter && manifold.blocks(uphill * this.right.x, uphill * this.right.y, COPLANAR_ANGLE))
        found = contact;
    }
    return found;
  }

  /** Whether a face is no steeper than `maxSlope`, and faces up for 1, or down for -1. */
  private isLevel(face: Normal, sign: number): boolean {
    const upward = sign * this.upwardOf(face);
    const sideways = Math.abs(face.nx * this.right.x + face.ny * this.right.y);
    return upward > COPLANAR_ANGLE && sideways * this.limit.cos - upward * this.limit.sin <= SLOPE_SLOP;
  }

  private levelFaceOf({ manifolds, exposed }: Touching, sign: number): ContactFace | null {
    let found: ContactFace | null = null;
    for (const contact of exposed) {
      const { manifold, face } = contact;
      if ((found && found.manifold.obstacle.id <= manifold.obstacle.id) || !this.isLevel(face, sign))
        continue;
      // A ledge that the body only meets corner to corner holds nothing up, unless the ground goes on from there.
      const holds =
        this.bars(manifold, -sign) ||
        (manifold.isCorner &&
          manifolds.some((other) => this.bars(other, -sign) && other.reaches(manifold.point)));
      if (holds) found = contact;
    }
    return found;
  }
}

/** What a body touches, as a location has it. */
type Touching = Pick<Location, 'manifolds' | 'exposed'>;
