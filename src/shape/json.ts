// The stored form of shapes. It keeps source, map and offset apart, as the shape does, so that
// everything else can be derived again to the last bit.
import { type Placed, placed } from '../geometry/placed.js';
import { dropRepeats, pairsOf, type Points, readPoints, reversed, type Ring } from '../geometry/ring.js';
import { GeometryError } from '../math/error.js';
import { describe, isIterable, isPoint, isRecord } from '../math/input.js';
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

function notStored(type: string, fault: string): GeometryError {
  return new GeometryError(
    'bad-format',
    `Not a stored ${type}: ${fault}. Give the parsed result of its toJSON.`,
  );
}

/** A stored loop may hold its points in any form that a constructor takes. */
function readRing(type: string, loop: unknown, name: string): Ring {
  if (!isIterable(loop)) throw notStored(type, `${name} is ${describe(loop)}`);
  const entries = Array.isArray(loop) ? (loop as unknown[]) : [];
  const isFlat = typeof entries[0] === 'number';
  const stray = entries.findIndex((entry) => (isFlat ? typeof entry !== 'number' : !isPoint(entry)));
  if (stray >= 0) throw notStored(type, `${name}[${stray}] is not a point of two numbers`);
  return dropRepeats(readPoints(loop as Points, name));
}

export function readShape(type: ShapeJSON['type'], json: unknown, check: (rings: Ring[]) => Placed): Placed {
  if (!isRecord(json)) throw notStored(type, `it is ${describe(json)}`);
  const { version, loops, unbounded, map, offset } = json;
  if (json.type !== type) throw notStored(type, `its type is ${describe(json.type)}`);
  if (version !== VERSION)
    throw notStored(type, `its version is ${describe(version)}, and this release reads version ${VERSION}`);
  if (!Array.isArray(loops) || (type === 'Polygon' && loops.length !== 1))
    throw notStored(type, `loops is ${describe(loops)}`);
  if (!isNumbers(offset, 2)) throw notStored(type, 'offset is not two finite numbers');
  if (map !== undefined && !isNumbers(map, 6)) throw notStored(type, 'map is not six finite numbers');

  const { figure, isInverted } = check(loops.map((loop, i) => readRing(type, loop, `loops[${i}]`)));
  if (typeof unbounded !== 'boolean' || (loops.length > 0 && unbounded !== isInverted))
    throw notStored(type, `unbounded is ${describe(unbounded)}, which does not fit its loops`);
  // With no loops, either side may be solid.
  if (loops.length === 0) return placed(figure, 0, 0, unbounded);
  const [x, y] = offset;
  if (!map) {
    requireInRange(figure, x, y);
    return placed(figure, x, y, unbounded);
  }
  const [a, b, c, d, originX, originY] = map;
  return placed(checkedMap(figure, { a, b, c, d, originX, originY }, x, y), x, y, unbounded);
}
