// A sweep against one pair of pieces, for a caller that has gathered its pairs and judges most of them itself.
import type { Placed } from '../../geometry/placed.js';
import type { XY } from '../../math/vec2.js';
import type { PiecePair } from '../piece-pair.js';
import { CastPath } from './cast-path.js';
import { Facing } from './facing.js';

export class PairSweep extends CastPath {
  /** The face that the last sweep met. */
  readonly facing = new Facing();

  /** Whether a subject starts on a face of the pair, comes within the margin of the pair in some other way, or stays clear. */
  run(subject: Placed, move: XY, pair: PiecePair): 'starts on' | 'nears' | 'misses' {
    const { facing } = this;
    this.aim('sweep', subject, move, 1);
    facing.setPair(pair);
    const encounter = this.encounter(facing);
    if (encounter === 'skims' || (encounter === 'hits' && facing.time === 0)) return 'starts on';
    return encounter === 'misses' || facing.approach > 1 ? 'misses' : 'nears';
  }
}
