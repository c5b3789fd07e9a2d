// Sorts the things that drawSVG takes into the few kinds that it draws.
import { isIterable, isRecord, type Point, wrongType } from '../../math/input.js';
import { Segment } from '../../math/segment.js';
import { Vec2, vectorOf } from '../../math/vec2.js';
import type { AnyShape } from '../../shape/any-shape.js';
import type { Contact } from '../../shape/hit.js';
import { Penetration } from '../../shape/penetration.js';
import { Shape } from '../../shape/shape.js';

/** Something to draw, with an optional label: a scene item, a map's marker, or a scene's penetration or hit. */
export interface Labelled<Own extends AnyShape = AnyShape> {
  /** The text beside it. */
  readonly label?: string;
  /** The text beside it, if there is no `label`. */
  readonly name?: string;
  /** A solid or a segment to draw. */
  readonly shape?: Own | Segment;
  /** A spot to mark. */
  readonly position?: Point;
  /** A penetration to draw. */
  readonly penetration?: Penetration | null;
  /** A hit or a contact to draw. */
  readonly hit?: Pick<Contact, 'point' | 'normal'> | null;
}

/** What {@link drawSVG} draws. A hit or a contact is drawn as its point and its normal, with its edge if it has one. Lists and scenes may nest. `null` and `undefined` draw nothing. */
export type Drawable<Own extends AnyShape = AnyShape> =
  | Own
  | Segment
  | Vec2
  | Penetration
  | (Pick<Contact, 'point' | 'normal'> & Partial<Contact>)
  | Labelled<Own>
  | Iterable<Drawable<Own>>
  | null
  | undefined;

export type Mark = { readonly label?: string } & (
  | { readonly kind: 'solid'; readonly solid: Shape }
  | { readonly kind: 'segment'; readonly segment: Segment }
  | { readonly kind: 'spot'; readonly point: Vec2; readonly normal?: Vec2; readonly edge?: Segment }
  | {
      readonly kind: 'push';
      readonly from: Vec2;
      readonly to: Vec2;
      readonly ghost?: Shape;
      readonly edge: Segment | null;
    }
);

function pushOf(penetration: Penetration): Mark {
  const subject = penetration.subject;
  const from = subject.bounds.center;
  const { depth, vector, trapped, edge } = penetration;
  if (depth === Infinity) return { kind: 'spot', point: from, normal: penetration.normal };
  return {
    kind: 'push',
    from,
    to: from.add(vector),
    ghost: trapped ? undefined : subject.translate(vector),
    edge,
  };
}

export function marksOf(thing: unknown, name: string): Mark[] {
  if (thing === null || thing === undefined) return [];
  if (isIterable(thing)) return Array.from(thing).flatMap((member, i) => marksOf(member, `${name}[${i}]`));
  if (thing instanceof Shape) return [{ kind: 'solid', solid: thing }];
  if (thing instanceof Segment) return [{ kind: 'segment', segment: thing }];
  if (thing instanceof Vec2) return [{ kind: 'spot', point: thing }];
  if (thing instanceof Penetration) return [pushOf(thing as Penetration)];
  if (isRecord(thing) && 'point' in thing && 'normal' in thing) {
    const [point, normal] = [
      vectorOf(thing.point as Point, `${name}.point`),
      vectorOf(thing.normal as Point, `${name}.normal`),
    ];
    return [{ kind: 'spot', point, normal, edge: thing.edge instanceof Segment ? thing.edge : undefined }];
  }
  const keys = isRecord(thing)
    ? (['shape', 'position', 'penetration', 'hit'] as const).filter((key) => thing[key] !== undefined)
    : [];
  if (keys.length === 0)
    throw wrongType(name, 'a solid, a segment, a Vec2, a penetration, a hit or an item', thing);
  const labelled = thing as Labelled;
  const marks = keys.flatMap((key) =>
    marksOf(
      key === 'position' ? vectorOf(labelled.position as Point, `${name}.position`) : labelled[key],
      `${name}.${key}`,
    ),
  );
  const label = labelled.label ?? labelled.name ?? undefined;
  return marks.map((mark, i) => (i === 0 && label !== undefined ? { ...mark, label: String(label) } : mark));
}
