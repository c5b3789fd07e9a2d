// The stored form of shapes. It keeps source, map and offset apart, as the shape does, so that
// everything else can be derived again to the last bit.
import { type Placed, placed } from '../loop/figure.js';
import { dropRepeats, pairsOf, type Points, readPoints, reversed, type Ring } from '../loop/ring.js';
import { GeometryError } from '../math/error.js';
import { describe, isRecord } from '../math/input.js';
import { checkedMap, requireInRange } from './placement.js';

const VERSION = 1;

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

export function writeShape(
  type: ShapeJSON['type'],
  { figure, offsetX, offsetY, isInverted }: Placed,
): ShapeJSON {
  const { source, map } = figure;
  return {
    type,
    version: VERSION,
    loops: (source ?? figure).rings().map((ring) => pairsOf(isInverted ? reversed(ring) : ring)),
    unbounded: isInverted,
    ...(map && { map: [map.a, map.b, map.c, map.d, map.originX, map.originY] }),
    offset: [offsetX, offsetY],
  };
}

function isNumbers(value: unknown, count: number): value is number[] {
  return Array.isArray(value) && value.length === count && value.every(Number.isFinite);
}

export function readShape(type: ShapeJSON['type'], json: unknown, check: (rings: Ring[]) => Placed): Placed {
  const refuse = (fault: string): GeometryError =>
    new GeometryError('bad-format', `Not a stored ${type}: ${fault}. Give the parsed result of its toJSON.`);
  if (!isRecord(json)) throw refuse(`it is ${describe(json)}`);
  const { version, loops, unbounded, map, offset } = json;
  if (json.type !== type) throw refuse(`its type is ${describe(json.type)}`);
  if (version !== VERSION)
    throw refuse(`its version is ${describe(version)}, and this release reads ${VERSION}`);
  if (!Array.isArray(loops) || (type === 'Polygon' && loops.length !== 1))
    throw refuse(`loops is ${describe(loops)}`);
  if (!isNumbers(offset, 2)) throw refuse('offset is not two numbers');
  if (map !== undefined && !isNumbers(map, 6)) throw refuse('map is not six numbers');

  const rings = loops.map((loop, i) => {
    try {
      return dropRepeats(readPoints(loop as Points, `loops[${i}]`));
    } catch (error) {
      throw error instanceof TypeError ? refuse(error.message.slice(0, -1)) : error;
    }
  });
  const source = check(rings);
  if (typeof unbounded !== 'boolean' || (rings.length > 0 && unbounded !== source.isInverted)) {
    throw refuse(`unbounded is ${describe(unbounded)}, which does not fit its loops`);
  }
  if (rings.length === 0) return placed(source.figure, 0, 0, unbounded);
  const [x, y] = offset;
  if (!map) {
    requireInRange(source.figure, x, y);
    return placed(source.figure, x, y, unbounded);
  }
  const [a, b, c, d, originX, originY] = map;
  return placed(checkedMap(source.figure, { a, b, c, d, originX, originY }, x, y), x, y, unbounded);
}
