// A sweep against one pair of pieces, for a caller that has gathered its pairs and judges most of them itself.
import type { Placed } from '../../geometry/placed.js';
import type { XY } from '../../math/vec2.js';
import type { PiecePair } from '../piece-pair.js';
import { CastPath } from './cast-path.js';
import { Facing } from './facing.js';

export class PairSweep extends CastPath {
  private readonly facing = new Facing();

  /** Whether a subject stays the margin of the fast path away from a pair, all through a move. */
  misses(subject: Placed, move: XY, pair: PiecePair): boolean {
    const { facing } = this;
    this.aim('sweep', subject, move, 1);
    facing.setPair(pair);
    const encounter = this.encounter(facing);
    return encounter === 'misses' || (encounter !== 'skims' && facing.approach > 1);
  }
}
