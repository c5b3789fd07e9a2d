import { GeometryError } from '../../math/error.js';
import { finite, isRecord, notNegative, wrongType } from '../../math/input.js';

/**
 * What a body does with the rest of its move when it meets an item. `'slide'` is for steering: the body follows its move
 * as well as the walls allow, and takes that direction again past a corner. `'bounce'` is `{ restitution: 1 }`.
 */
export type MoveResponse = 'slide' | 'stop' | 'bounce';

/** A response for a body with momentum, whose `velocity` is carried into the next step. It is relative to the surface's own motion: a bat gives the ball its speed. */
export interface Bounce {
  /** The speed into the surface is turned round and scaled by this. 1 loses nothing, and more is a bumper. */
  readonly restitution: number;
  /** The share of the speed along the surface that is lost, from 0 to 1. 0 by default. */
  readonly friction?: number;
  /** If the speed into the surface is below this, in the units of `delta`, the body just loses that speed, with no friction. 0 by default. */
  readonly threshold?: number;
}

export type Response = 'slide' | 'stop' | Required<Bounce>;

const ELASTIC: Required<Bounce> = { restitution: 1, friction: 0, threshold: 0 };

export function readResponse(response: unknown, name: string): Response {
  if (response === 'slide' || response === 'stop') return response;
  if (response === 'bounce') return ELASTIC;
  if (!isRecord(response))
    throw wrongType(name, "'slide' or 'stop' or 'bounce', or { restitution }", response);
  const { restitution, friction = 0, threshold = 0 } = response;
  const loss = finite(friction, `${name}.friction`);
  if (loss < 0 || loss > 1)
    throw new GeometryError('out-of-range', `${name}.friction is ${loss}. Give from 0 to 1.`);
  return {
    restitution: notNegative(restitution, `${name}.restitution`),
    friction: loss,
    threshold: notNegative(threshold, `${name}.threshold`),
  };
}
