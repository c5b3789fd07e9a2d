import { expect, it } from 'vitest';
import * as tolerances from '../../src/math/tolerance.js';

const valueOf = (sum) => sum.split(' + ').reduce((total, name) => total + tolerances[name], 0);

// Each row is a chain that must rise strictly.
it.each([
  [
    'rounding never decides what the quantum should',
    'MIN_NOISE < MAX_NOISE < NEGLIGIBLE_DEPTH < LINEAR_SLOP',
  ],
  ['a move that leaves its slop is still clear', 'LINEAR_SLOP < TOUCH_DISTANCE < QUANTUM'],
  ['a cache holds all that a body within it can touch', 'CACHE_MARGIN + TOUCH_DISTANCE < BROAD_PHASE_MARGIN'],
  ['a contact finds the edges of both shapes', 'QUANTUM + TOUCH_DISTANCE < CONTACT_RADIUS < CORNER_RADIUS'],
  ['a speck on a seam is in the solid on one side', 'TOUCH_DISTANCE + TOUCH_DISTANCE < SPECK_SIZE'],
  [
    'angles grow from rounding to what a user could mean',
    'RELATIVE_ROUNDING < PARALLEL_ANGLE < ANGLE_NOISE < COPLANAR_ANGLE',
  ],
  ['a search that takes a detour still sees what it passed', 'QUANTUM < SEARCH_MARGIN < LOOKAHEAD'],
  ['two corners that meet are no seam, and a short seam is one', 'CONTACT_RADIUS < CORNER_RADIUS'],
  ['a blocked body touches what blocks it', 'MIN_NOISE < MIN_MOTION < TOUCH_DISTANCE'],
  ['a body on a step is clear of its corner', 'CONTACT_RADIUS < TOEHOLD'],
  [
    'a step of the allowed height survives the slop at both its treads',
    'LINEAR_SLOP + LINEAR_SLOP < STEP_SLOP',
  ],
  [
    'what the algebra has welded or straightened still only touches',
    'WELD_DISTANCE + STRAIGHT_DISTANCE < LINEAR_SLOP',
  ],
  ['a straightened edge sweeps over no vertex', 'STRAIGHT_DISTANCE + STRAIGHT_DISTANCE < WELD_DISTANCE'],
  ['ratios grow from one rounding to a matrix in float32', 'RELATIVE_ROUNDING < TIME_SLOP < SIMILARITY_SLOP'],
  ['a slope at the limit survives its rounding', 'ANGLE_NOISE < SLOPE_SLOP'],
  [
    'no move within the limits looks endless',
    'MAX_COORDINATE + MAX_COORDINATE < MAX_TRANSLATION < UNBOUNDED',
  ],
])('%s: %s', (_, chain) => {
  const values = chain.split(' < ').map(valueOf);
  for (let i = 1; i < values.length; i++) expect(values[i]).toBeGreaterThan(values[i - 1]);
});

it('at the greatest coordinate, rounding fits between the slop and a penetration', () => {
  const { LINEAR_SLOP, MAX_COORDINATE, noiseAt, TOUCH_DISTANCE } = tolerances;
  expect(LINEAR_SLOP + noiseAt(2 * MAX_COORDINATE)).toBeLessThan(TOUCH_DISTANCE);
});

it('at the greatest coordinate, rounding fits between a straightened edge and the nearest vertex', () => {
  const { MAX_COORDINATE, STRAIGHT_DISTANCE, WELD_DISTANCE } = tolerances;
  expect(STRAIGHT_DISTANCE + (Number.EPSILON * MAX_COORDINATE) / 2).toBeLessThan(WELD_DISTANCE / 2);
});
