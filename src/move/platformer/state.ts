import { GeometryError } from '../../math/error.js';
import { describe, isRecord } from '../../math/input.js';
import { Vec2 } from '../../math/vec2.js';
import { Polygon } from '../../shape/polygon.js';

/** All that a {@link Platformer} knows of a character between steps. It survives `JSON.stringify`. */
export interface PlatformerState {
  /** The body, where it stands. */
  readonly shape: Polygon;
  /** Its own velocity, in the level's axes, per unit of `dt`. What a platform adds is not in it. */
  readonly velocity: Vec2;
  /** Whether it stands on a walkable face. */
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
}

/** A state with no footing and no speed. */
export function airborneState(shape: Polygon, jumpsLeft: number, trapped: boolean): PlatformerState {
  const slopes = { onFloor: false, onWall: false, onCeiling: false, onLadder: false };
  return {
    shape,
    velocity: Vec2.ZERO,
    ...slopes,
    canJump: jumpsLeft > 0,
    trapped,
    jumpsLeft,
    airTime: 0,
    isJumping: false,
  };
}

export function readState(json: unknown): PlatformerState {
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
  const { shape, velocity } = json;
  if (!isRecord(velocity)) throw refuse('velocity', velocity);
  return {
    shape: shape instanceof Polygon ? shape : Polygon.fromJSON(shape),
    velocity: new Vec2(number('velocity.x', velocity.x), number('velocity.y', velocity.y)),
    onFloor: flag('onFloor'),
    onWall: flag('onWall'),
    onCeiling: flag('onCeiling'),
    onLadder: flag('onLadder'),
    canJump: flag('canJump'),
    trapped: flag('trapped'),
    jumpsLeft: number('jumpsLeft', json.jumpsLeft, 0),
    airTime: number('airTime', json.airTime, 0),
    isJumping: flag('isJumping'),
  };
}
