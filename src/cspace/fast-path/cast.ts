// The fast path of rays, sweeps and slides. Nearly every cast meets one face or one arc in its middle, with nothing else
// near. One descent of the tree finds that hit, and shows that no other piece comes within a margin by then.
// Where it cannot show that, the general path answers, with its obstacles, manifolds and seams.
import type { Placed } from '../../geometry/placed.js';
import { FAST_PATH_MARGIN, MIN_INCIDENCE, MIN_NOISE, PARALLEL_ANGLE, QUANTUM } from '../../math/tolerance.js';
import type { XY } from '../../math/vec2.js';
import { sortFew } from '../../spatial/sort.js';
import { traversePath } from '../../spatial/traverse-path.js';
import type { Colliders, IndexedColliders } from '../colliders.js';
import type { Impact } from '../impact.js';
import { type PairVisitor, traverseCollider, traversePieces } from '../pairs.js';
import type { PiecePair } from '../piece-pair.js';
import { type CastKind, CastPath } from './cast-path.js';
import { Facing } from './facing.js';

/** V8 makes a separate allocation for each fractional field of a new object, so all queries reuse this cast. A query from within `where` finds it busy, and makes another. */
let idle: FastCast | undefined;

/** Its `limit` is the time of the first hit or rival so far. */
export class FastCast extends CastPath implements PairVisitor {
  readonly takesAnyOrder = true;
  /** Whether it can tell what is met. If not, the general path has to. */
  isSure = false;
  /** The first hit. */
  hit: Facing | null = null;
  /** The hits on other colliders at the same time and with the same normal, in order. */
  flush: Facing[] | null = null;
  /** How many faces a sweep starts on, and skims or leaves. */
  skimmed = 0;
  /** When the first thing that is not among the hits comes within the margin. */
  private rival = NaN;
  /** When the last face that the subject starts on, and leaves, is the margin behind it. */
  private parting = NaN;
  /** The pair that is being looked at, and the one that `hit` is or will be. They change places when a better hit is found. */
  private next = new Facing();
  private best = new Facing();
  /** The subject's box, and the tree that is being descended. */
  private readonly box = { minX: NaN, minY: NaN, maxX: NaN, maxY: NaN };
  private indexed: IndexedColliders | null = null;
  private treeIndex = 0;

  /** Moves a subject by up to `end` times a vector. The result is good until the next cast. */
  static run(kind: CastKind, subject: Placed, colliders: Colliders, delta: XY, end: number): FastCast {
    const cast = idle ?? new FastCast();
    idle = undefined;
    cast.aim(kind, subject, delta, end);
    cast.rival = Infinity;
    cast.parting = cast.skimmed = 0;
    cast.hit = cast.flush = null;
    cast.isSure = cast.speed * end > FAST_PATH_MARGIN && cast.search(colliders);
    return (idle = cast);
  }

  /** The first hit as an impact. It is `null` if nothing is met, and `undefined` if the general path has to tell. */
  get impact(): Impact | null | undefined {
    return this.isSure ? this.hit && (this.hit.toImpact() ?? undefined) : undefined;
  }

  visit(pair: PiecePair): void {
    const { next } = this;
    next.setPair(pair);
    const encounter = this.encounter(next);
    if (encounter === 'hits') this.offerHit();
    else if (encounter === 'nears') this.offerRival(next);
    else if (encounter === 'skims') {
      this.parting = Math.max(this.parting, next.time);
      this.skimmed++;
    }
  }

  private search(colliders: Colliders): boolean {
    if (colliders.indexed) this.descend(colliders.indexed);
    else traversePieces(this.subject, colliders, this);
    const { hit, flush, limit } = this;
    if (this.rival <= limit) return false;
    if (!hit) return true;
    if (this.parting > limit || !this.isPlain(hit)) return false;
    return !flush || this.areFlush(hit, sortFew(flush, byId));
  }

  private descend(indexed: IndexedColliders): void {
    const { box } = this;
    const { figure, offsetX, offsetY } = this.subject;
    box.minX = figure.minX + offsetX - figure.radius;
    box.minY = figure.minY + offsetY - figure.radius;
    box.maxX = figure.maxX + offsetX + figure.radius;
    box.maxY = figure.maxY + offsetY + figure.radius;
    this.indexed = indexed;
    for (this.treeIndex = 0; this.treeIndex < indexed.treeCount; this.treeIndex++)
      traversePath(indexed.treeAt(this.treeIndex), box, this, this.visitLeaf);
    this.indexed = null;
  }

  private readonly visitLeaf = (leaf: number): void => {
    const { indexed, treeIndex } = this;
    const collider = indexed?.shapeAt(treeIndex, leaf);
    if (indexed && collider) traverseCollider(collider, indexed.idAt(treeIndex, leaf), this.subject, this);
  };

  /** Offers `next`. Whether it is a plain hit is only checked if it stays the first. */
  private offerHit(): void {
    const { hit, next, best } = this;
    if (hit && this.isFlushWith(hit)) {
      // Of hits that are flush, that on the first collider sets the time, in whatever order they come.
      const isFirst = next.pair.id < hit.pair.id;
      (this.flush ??= []).push(isFirst ? hit : next);
      this.hit = this.best = isFirst ? next : hit;
      this.next = new Facing();
    } else if (next.time < this.limit) {
      if (hit) this.offerRival(hit);
      this.hit = this.best = next;
      this.next = best;
      this.flush = null;
    } else this.offerRival(next);
    if (this.hit && this.hit.time < this.limit) this.limit = this.hit.time;
  }

  private isFlushWith(hit: Facing): boolean {
    const { next } = this;
    return (
      Math.abs(next.time - hit.time) * this.speed <= MIN_NOISE &&
      Math.abs(next.nx - hit.nx) + Math.abs(next.ny - hit.ny) <= PARALLEL_ANGLE &&
      !(this.isRay || next.isArc || hit.isArc)
    );
  }

  private offerRival({ approach }: Facing): void {
    if (approach < this.rival) this.rival = approach;
    if (approach < this.limit) this.limit = approach;
  }

  /** Measures a hit, and says whether it is well within a face or an arc, and the move would go well into that. */
  private isPlain(hit: Facing): boolean {
    const sinking = -(hit.nx * this.dx + hit.ny * this.dy);
    if (!(sinking >= MIN_INCIDENCE * this.speed && (this.end - hit.time) * sinking >= FAST_PATH_MARGIN))
      return false;
    hit.measure(this);
    if (!hit.isDistinct) return false;
    if (!hit.isArc) return hit.isMidFace && !hit.isThin;
    // Otherwise the arc's circle is met where a face or another arc covers it.
    return hit.gap > hit.pair.radii - QUANTUM && hit.ahead + hit.behind <= this.noise;
  }

  /** Whether the other hits are plain too, each on a side of another collider. A corner that is flush with a side may be part of its surface. */
  private areFlush(hit: Facing, others: Facing[]): boolean {
    return others.every((other, i) => {
      other.time = hit.time;
      return (
        this.isPlain(other) &&
        other.isOnSide &&
        hit.isOnSide &&
        other.pair.id !== (i > 0 ? others[i - 1] : hit).pair.id
      );
    });
  }
}

function byId(a: Facing, b: Facing): number {
  return a.pair.id - b.pair.id;
}
