import { GeometryError } from '../../math/error.js';
import { describe, isRecord, type Point, refuseClone } from '../../math/input.js';
import { Vec2 } from '../../math/vec2.js';
import type { AnyShape } from '../../shape/any-shape.js';
import { shapeFromJSON } from '../../shape/from-json.js';
import type { Polygon } from '../../shape/polygon.js';
import { Shape } from '../../shape/shape.js';

/** Version 1 had no `version`, no `isDropping` or `inheritedX`, and only polygons. */
export const STATE_VERSION = 2;

/** All that a {@link Platformer} knows of a character between steps. It survives `JSON.stringify`. */
export interface PlatformerState<Body extends AnyShape = Polygon> {
  /** The version of its stored form. A state without one is from the first release, and is read too. */
  readonly version?: number;
  /** The body, where it stands. */
  readonly shape: Body;
  /** Its own velocity, in the level's axes, per unit of `dt`. What a platform adds while it carries the body is not in it. */
  readonly velocity: Vec2;
  /** Whether it stands on a walkable face, or on a step between two. */
  readonly onFloor: boolean;
  /** Whether it touches a face that is too steep to be a floor or a ceiling. */
  readonly onWall: boolean;
  /** Whether it touches a face above it that is no steeper than `maxSlope`. */
  readonly onCeiling: boolean;
  /** Whether a ladder holds it. */
  readonly onLadder: boolean;
  /** Whether a jump would take off now. */
  readonly canJump: boolean;
  /** Whether it is being crushed, or fits nowhere. Only then can it be in a wall. */
  readonly trapped: boolean;
  /** How many more jumps it may make before it lands. */
  readonly jumpsLeft: number;
  /** How long ago it left the ground, in units of `dt`. */
  readonly airTime: number;
  /** Whether it is rising from a jump. A ladder does not catch it then, unless it climbs. */
  readonly isJumping: boolean;
  /** Whether it is on its way down through a one-way floor. Left out if not. */
  readonly isDropping?: boolean;
  /** With `inheritVelocity`, the speed along x that it keeps from a platform until it lands. Left out if none. */
  readonly inheritedX?: number;
  /** Likewise along y. The part along `up` is in `velocity` too. Left out if none. */
  readonly inheritedY?: number;
  /** The unit `up` of its last step, if that step gave one. Left out if not. */
  readonly up?: Point;
}

/** A state that a step is still filling in. */
export type Draft<Body extends AnyShape = AnyShape> = {
  -readonly [Key in keyof PlatformerState<Body>]: PlatformerState<Body>[Key];
};

/** A state with no footing and no speed. */
export function airborneState<Body extends AnyShape>(
  shape: Body,
  jumpsLeft: number,
  trapped: boolean,
): Draft<Body> {
  return {
    version: STATE_VERSION,
    shape,
    velocity: Vec2.ZERO,
    onFloor: false,
    onWall: false,
    onCeiling: false,
    onLadder: false,
    canJump: jumpsLeft > 0,
    trapped,
    jumpsLeft,
    airTime: 0,
    isJumping: false,
  };
}

export function readState(json: unknown): PlatformerState<AnyShape> {
  const refuse = (name: string, value: unknown): GeometryError =>
    new GeometryError(
      'bad-format',
      `Not a stored platformer state: ${name} is ${describe(value)}. Give the parsed JSON of a state.`,
    );
  if (!isRecord(json)) throw refuse('it', json);
  const flag = (name: keyof PlatformerState): boolean => {
    const value = json[name];
    if (typeof value !== 'boolean') throw refuse(name, value);
    return value;
  };
  const number = (name: string, value: unknown, least = -Infinity): number => {
    if (typeof value !== 'number' || !Number.isFinite(value) || value < least) throw refuse(name, value);
    return value;
  };
  const { shape, velocity, version = 1 } = json;
  if (version !== 1 && version !== STATE_VERSION) {
    throw new GeometryError(
      'bad-format',
      `The version of this platformer state is ${describe(version)}, and this release reads versions 1 and ${STATE_VERSION}. Use a later release.`,
    );
  }
  refuseClone(shape, 'json.shape');
  const vector = (name: string, value: unknown): Vec2 => {
    if (!isRecord(value)) throw refuse(name, value);
    return new Vec2(number(`${name}.x`, value.x), number(`${name}.y`, value.y));
  };
  return {
    version: STATE_VERSION,
    shape: shape instanceof Shape ? (shape as AnyShape) : shapeFromJSON(shape),
    velocity: vector('velocity', velocity),
    onFloor: flag('onFloor'),
    onWall: flag('onWall'),
    onCeiling: flag('onCeiling'),
    onLadder: flag('onLadder'),
    canJump: flag('canJump'),
    trapped: flag('trapped'),
    jumpsLeft: number('jumpsLeft', json.jumpsLeft, 0),
    airTime: number('airTime', json.airTime, 0),
    isJumping: flag('isJumping'),
    ...(json.isDropping !== undefined && { isDropping: flag('isDropping') }),
    ...(json.inheritedX !== undefined && { inheritedX: number('inheritedX', json.inheritedX) }),
    ...(json.inheritedY !== undefined && { inheritedY: number('inheritedY', json.inheritedY) }),
    ...(json.up !== undefined && {
      up: vector(
        'up',
        Array.isArray(json.up) ? { x: json.up[0] as unknown, y: json.up[1] as unknown } : json.up,
      ),
    }),
  };
}
