// The stored form of shapes. It keeps source, map and offset apart, as the shape does, so that
// everything else can be derived again to the last bit.
import { type Placed, placed } from '../loop/figure.js';
import { dropRepeats, pairsOf, type Points, readPoints, reversed, type Ring } from '../loop/ring.js';
import { GeometryError } from '../math/error.js';
import { isRecord, wrongType } from '../math/input.js';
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

function requireNumbers(value: unknown, name: string, count: number): number[] {
  if (Array.isArray(value) && value.length === count && value.every(Number.isFinite))
    return value as number[];
  throw wrongType(name, `${count} finite numbers`, value);
}

export function readShape(type: ShapeJSON['type'], json: unknown, check: (rings: Ring[]) => Placed): Placed {
  try {
    if (!isRecord(json)) throw wrongType('it', 'an object', json);
    const { version, loops, unbounded, map, offset } = json;
    if (json.type !== type) throw wrongType('type', type, json.type);
    if (version !== VERSION) throw wrongType('version', `${VERSION}`, version);
    if (!Array.isArray(loops) || (type === 'Polygon' && loops.length !== 1))
      throw wrongType('loops', type === 'Polygon' ? 'an array of length 1' : 'an array', loops);
    const [x, y] = requireNumbers(offset, 'offset', 2);
    const [a, b, c, d, originX, originY] = map === undefined ? [] : requireNumbers(map, 'map', 6);
    const { figure, isInverted } = check(
      loops.map((loop, i) => dropRepeats(readPoints(loop as Points, `loops[${i}]`))),
    );
    // With no loops, either side may be solid.
    if (loops.length === 0 && typeof unbounded === 'boolean') return placed(figure, 0, 0, unbounded);
    if (unbounded !== isInverted) throw wrongType('unbounded', `${isInverted}`, unbounded);
    if (!map) requireInRange(figure, x, y);
    return placed(
      map ? checkedMap(figure, { a, b, c, d, originX, originY }, x, y) : figure,
      x,
      y,
      isInverted,
    );
  } catch (error) {
    throw error instanceof TypeError
      ? new GeometryError(
          'bad-format',
          `Not a stored ${type}: ${error.message} Give the parsed result of its toJSON.`,
        )
      : error;
  }
}
