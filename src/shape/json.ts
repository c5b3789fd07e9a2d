// The stored form of shapes. It keeps source, map and offset apart, as the shape does, so that
// everything else can be derived again to the last bit.
import type { Placed } from '../geometry/placed.js';
import { pairsOf, reversed } from '../geometry/ring.js';

export const SHAPE_VERSION = 1;

/** What `toJSON` gives for a polygon or a region. Store it whole; `fromJSON` reads it back. */
export interface ShapeJSON {
  /** The class that wrote it. */
  readonly type: 'Polygon' | 'Region';
  /** The version of this format. */
  readonly version: number;
  /** The loops as first given, before any transform, each with the solid on its left. */
  readonly loops: [number, number][][];
  /** Whether the solid reaches to infinity. */
  readonly unbounded: boolean;
  /** `[a, b, c, d, x, y]`, if it was turned or scaled: the matrix applies to each point less (x, y). */
  readonly map?: number[];
  /** The shift that is added last. */
  readonly offset: [number, number];
}

/** What `toJSON` gives for a circle. */
export interface CircleJSON {
  /** The class that wrote it. */
  readonly type: 'Circle';
  /** The version of this format. */
  readonly version: number;
  /** Its middle. */
  readonly center: [number, number];
  /** Its radius. */
  readonly radius: number;
  /** Whether the solid lies outside it. */
  readonly insideOut: boolean;
}

/** What `toJSON` gives for a capsule. Its ends are as first given, before `map` and `offset`. */
export interface CapsuleJSON
  extends Pick<ShapeJSON, 'version' | 'map' | 'offset'>, Pick<CircleJSON, 'radius' | 'insideOut'> {
  /** The class that wrote it. */
  readonly type: 'Capsule';
  /** The centre of its first cap. */
  readonly start: [number, number];
  /** The centre of its second cap. */
  readonly end: [number, number];
}

/** What `toJSON` gives for an inflated shape. */
export interface RoundedJSON extends Pick<CircleJSON, 'version' | 'radius'> {
  /** The class that wrote it. */
  readonly type: 'Rounded';
  /** The shape that was inflated. */
  readonly core: ShapeJSON | CircleJSON | CapsuleJSON | CompoundJSON;
}

/** What `toJSON` gives for a compound. */
export interface CompoundJSON extends Pick<ShapeJSON, 'version' | 'offset'> {
  /** The class that wrote it. */
  readonly type: 'Compound';
  /** Its parts, before `offset`. */
  readonly parts: (ShapeJSON | CircleJSON | CapsuleJSON | RoundedJSON)[];
}

export function writePlacement({
  figure: { map },
  offsetX,
  offsetY,
}: Placed): Pick<ShapeJSON, 'map' | 'offset'> {
  return {
    ...(map && { map: [map.a, map.b, map.c, map.d, map.originX, map.originY] }),
    offset: [offsetX, offsetY],
  };
}

export function writeSolid(type: ShapeJSON['type'], solid: Placed): ShapeJSON {
  const { figure, isInverted } = solid;
  const loops = (figure.source ?? figure).rings().map((ring) => pairsOf(isInverted ? reversed(ring) : ring));
  return { type, version: SHAPE_VERSION, loops, unbounded: isInverted, ...writePlacement(solid) };
}
