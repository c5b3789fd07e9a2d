// Reads the stored form of shapes. Each field is checked before it is used, so that bad data is
// refused by name, and a bug of ours is never taken for bad data.
import type { Figure } from '../geometry/figure.js';
import { type Placed, placed } from '../geometry/placed.js';
import { dropRepeats, type Points, readPoints, type Ring } from '../geometry/ring.js';
import { GeometryError } from '../math/error.js';
import { describe, isIterable, isPoint, isRecord, refuseClone } from '../math/input.js';
import { SHAPE_VERSION, type ShapeJSON } from './json.js';
import { checkedMap, requireInRange } from './placement.js';

export function notStored(type: string, fault: string): GeometryError {
  return new GeometryError(
    'bad-format',
    `Not a stored ${type}: ${fault}. Give the parsed result of its toJSON.`,
  );
}

/** Stored data of the right type, in a version that this release reads. */
export class StoredShape {
  private readonly type: string;
  private readonly fields: Record<string, unknown>;

  constructor(type: string, json: unknown) {
    refuseClone(json, 'json');
    if (!isRecord(json)) throw notStored(type, `it is ${describe(json)}`);
    if (json.type !== type) throw notStored(type, `its type is ${describe(json.type)}`);
    if (json.version !== SHAPE_VERSION)
      throw notStored(
        type,
        `its version is ${describe(json.version)}, and this release reads version ${SHAPE_VERSION}`,
      );
    this.type = type;
    this.fields = json;
  }

  refusal(fault: string): GeometryError {
    return notStored(this.type, fault);
  }

  field(key: string): unknown {
    return this.fields[key];
  }

  flag(key: string): boolean {
    const value = this.fields[key];
    if (typeof value === 'boolean') return value;
    throw this.refusal(`${key} is ${describe(value)}`);
  }

  number(key: string): number {
    const value = this.fields[key];
    if (typeof value === 'number') return value;
    throw this.refusal(`${key} is ${describe(value)}`);
  }

  numbers(key: string, count: number): number[] {
    const value = this.fields[key];
    if (Array.isArray(value) && value.length === count && value.every(Number.isFinite))
      return value as number[];
    throw this.refusal(`${key} is not ${count} finite numbers`);
  }

  /** A figure under the stored map and offset. */
  placing(figure: Figure, isInverted: boolean): Placed {
    const [x, y] = this.numbers('offset', 2);
    const [a, b, c, d, originX, originY] = this.fields.map === undefined ? [] : this.numbers('map', 6);
    if (figure.isEmpty) return placed(figure, 0, 0, isInverted);
    if (this.fields.map !== undefined)
      return placed(
        checkedMap(figure, { a, b, c, d, originX, originY }, figure.radius, x, y),
        x,
        y,
        isInverted,
      );
    requireInRange(figure, x, y);
    return placed(figure, x, y, isInverted);
  }
}

/** A stored loop may hold its points in any form that a constructor takes. */
function readRing(stored: StoredShape, loop: unknown, name: string): Ring {
  if (!isIterable(loop)) throw stored.refusal(`${name} is ${describe(loop)}`);
  const entries = Array.isArray(loop) ? (loop as unknown[]) : [];
  const isFlat = typeof entries[0] === 'number';
  const stray = entries.findIndex((entry) => (isFlat ? typeof entry !== 'number' : !isPoint(entry)));
  if (stray >= 0) throw stored.refusal(`${name}[${stray}] is not a point of two numbers`);
  return dropRepeats(readPoints(loop as Points, name));
}

export function readSolid(type: ShapeJSON['type'], json: unknown, check: (rings: Ring[]) => Placed): Placed {
  const stored = new StoredShape(type, json);
  const loops = stored.field('loops');
  if (!Array.isArray(loops) || (type === 'Polygon' && loops.length !== 1))
    throw stored.refusal(`loops is ${describe(loops)}`);
  const { figure, isInverted } = check(loops.map((loop, i) => readRing(stored, loop, `loops[${i}]`)));
  const unbounded = stored.flag('unbounded');
  // With no loops, either side may be solid.
  if (loops.length > 0 && unbounded !== isInverted)
    throw stored.refusal(`unbounded is ${unbounded}, which does not fit its loops`);
  return stored.placing(figure, unbounded);
}
