import { GeometryError } from '../../math/error.js';
import { describe, isRecord, type Point, refuseClone } from '../../math/input.js';
import { Vec2 } from '../../math/vec2.js';
import type { AnyShape } from '../../shape/any-shape.js';
import { shapeFromJSON } from '../../shape/from-json.js';
import { Shape } from '../../shape/shape.js';

/** A stored state with no `version` is of version 1. That has none of the fields after `isJumping`, and version 2 may lack any of them. */
export const STATE_VERSION = 2;

/** All that a {@link Platformer} knows of a character between steps. It survives `JSON.stringify`. */
export interface PlatformerState<Body extends AnyShape = AnyShape> {
  /** The version of its stored form. */
  readonly version: number;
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
  /** Whether that jump was off a ladder. No ladder catches it then, even if it climbs. */
  readonly isLeavingLadder: boolean;
  /** Whether it is on its way down through a one-way floor. */
  readonly isDropping: boolean;
  /** With `inheritVelocity`, the speed along x that it keeps from a platform until it lands. */
  readonly inheritedX: number;
  /** Likewise along y. The part along `up` is in `velocity` too. */
  readonly inheritedY: number;
  /** The unit `up` of its last step. */
  readonly up: Point;
}

/** A state that a step is still filling in. */
export type Draft<Body extends AnyShape = AnyShape> = {
  -readonly [Key in keyof PlatformerState<Body>]: PlatformerState<Body>[Key];
};

/** A state with no ground contact and no speed. */
export function airborneState<Body extends AnyShape>(shape: Body, jumpsLeft: number, up: Vec2): Draft<Body> {
  return {
    version: STATE_VERSION,
    shape,
    velocity: Vec2.ZERO,
    onFloor: false,
    onWall: false,
    onCeiling: false,
    onLadder: false,
    canJump: jumpsLeft > 0,
    trapped: false,
    jumpsLeft,
    airTime: 0,
    isJumping: false,
    isLeavingLadder: false,
    isDropping: false,
    inheritedX: 0,
    inheritedY: 0,
    up,
  };
}

/** `ownUp` stands in where none was stored. */
export function readState(json: unknown, ownUp: Vec2): PlatformerState {
  const refuse = (name: string, value: unknown): GeometryError =>
    new GeometryError(
      'bad-format',
      `Not a stored platformer state: ${name} is ${describe(value)}. Give the parsed JSON of a state.`,
    );
  if (!isRecord(json)) throw refuse('it', json);
  const flag = (name: keyof PlatformerState, usual?: boolean): boolean => {
    const { [name]: value = usual } = json;
    if (typeof value !== 'boolean') throw refuse(name, value);
    return value;
  };
  const number = (name: string, value: unknown, least = -Infinity): number => {
    if (typeof value !== 'number' || !Number.isFinite(value) || value < least) throw refuse(name, value);
    return value;
  };
  const { shape, velocity, version = 1, inheritedX = 0, inheritedY = 0, up = ownUp } = json;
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
    isLeavingLadder: flag('isLeavingLadder', false),
    isDropping: flag('isDropping', false),
    inheritedX: number('inheritedX', inheritedX),
    inheritedY: number('inheritedY', inheritedY),
    up: vector('up', Array.isArray(up) ? { x: up[0] as unknown, y: up[1] as unknown } : up),
  };
}
