// Every tolerance and limit of the geometry, with its unit and its reason. Lengths are in the user's
// units and angles in radians. spec/math/tolerance.spec.ts holds the inequalities between them.

/**
 * Decisions round lengths to 1 / `SCALE`, the quantum: a penetration exists when
 * `Math.round(depth * SCALE) > 0`. Values are never rounded.
 */
export const SCALE = 10_000;

/** A length: the step to which decisions round. */
export const QUANTUM = 1 / SCALE;

/** A length: the least that rounds to something. A smaller overlap or gap is touching. */
export const TOUCH_DISTANCE = QUANTUM / 2;

/** A length: the overlap that a move may leave. It is under `TOUCH_DISTANCE`, so rounding cannot tip it over. */
export const LINEAR_SLOP = 0.45 * QUANTUM;

/** A ratio: to be rid of an overlap that counts as clear, a way out may grow by this many times that overlap. */
export const MAX_DETOUR = 30;

/** A length: how far behind its front a search still looks, as a detour takes points out of order. */
export const SEARCH_MARGIN = MAX_DETOUR * QUANTUM;

/** A length: the shallowest overlap that a search along a line keeps track of. It lies between noise and `LINEAR_SLOP`. */
export const NEGLIGIBLE_DEPTH = LINEAR_SLOP / 2;

/** A length: how far around a contact point to look for its edges. Each shape may be a quantum off the point. */
export const CONTACT_RADIUS = 2 * QUANTUM;

/** A length: tests for a seam stay this far from the ends of an edge, so that a neighbour at its corner does not count. */
export const CORNER_RADIUS = 20 * QUANTUM;

/** A length: what is decided by less than this, the fast path of casts leaves to the general path. No rule of that path looks further. */
export const FAST_PATH_MARGIN = CORNER_RADIUS;

/** A ratio: the least depth that a move must gain for each unit of its length, for the fast path to answer. A flatter move slides further than `FAST_PATH_MARGIN` before it is a quantum deep. */
export const MIN_INCIDENCE = QUANTUM / FAST_PATH_MARGIN;

/** A length: the side of the smallest box that cannot hide in a seam, as it is too deep in the solid on one side. */
export const SPECK_SIZE = 2 * QUANTUM;

/** A length: a mover judges even a short move as if it went this far, so that it cannot creep into a wall. */
export const LOOKAHEAD = 10_000 * QUANTUM;

/** A length: a move that an obstacle stops sooner than this is blocked, so that no mover spends its time on mere rounding. */
export const MIN_MOTION = QUANTUM / 10;

/** A length: how far onto a step a body must get to stand on it, and not on its corner. */
export const TOEHOLD = 4 * QUANTUM;

/** A length: how far past `stepHeight` or `snap` a step still counts as within it. It allows for float32 coordinates up to 4,096. */
export const STEP_SLOP = 4 * QUANTUM;

/** A length: how far beyond its margin a mover's cache of obstacles still counts as complete. */
export const CACHE_MARGIN = QUANTUM;

/** A length: how far beyond its margin that cache looks. It must exceed `CACHE_MARGIN + TOUCH_DISTANCE`, or a contact is missed. */
export const BROAD_PHASE_MARGIN = 2 * QUANTUM;

/** A length: in the algebra, vertices that are this near become one, and so do a vertex and an edge that are half as near. */
export const WELD_DISTANCE = 3.2e-6;

/** A length: a vertex of a result that is this near to a straight edge is dropped. No other vertex is so near, so nothing comes to cross. */
export const STRAIGHT_DISTANCE = 1.45e-6;

/** Steps in a unit length: a computed coordinate that is a multiple of one but for rounding becomes just that. */
export const DECIMAL_SCALE = 1e6;

/** A ratio: a body that is pinched may slip out by this many times the move of what pinches it. More is a crush. */
export const MAX_SQUEEZE = 2;

/** A ratio: with no room to give way, a body may still turn if a copy scaled by this factor stays clear. Such a copy of a square can turn in a corridor as wide as the full square. */
export const CORE_SHARE = 0.7;

/** A ratio: eight units in the last place, which bounds the rounding of a few sums and products. */
export const RELATIVE_ROUNDING = 8 * Number.EPSILON;

/** An angle: the rounding in a whole turn that was summed from some thousands of steps. */
export const ANGLE_SUM_ROUNDING = 1000 * RELATIVE_ROUNDING;

/** A ratio: how far a matrix may be from a turn and one scale, and keep a shape round. It allows for float32. */
export const SIMILARITY_SLOP = 1e-6;

/** A ratio: the rounding in a sum of up to a million time steps. */
export const TIME_SLOP = 1e6 * RELATIVE_ROUNDING;

/** An angle: unit vectors that are nearer than this differ only by their own rounding. */
export const PARALLEL_ANGLE = 1e-14;

/** An angle: the rounding in the normal of an edge whose coordinates are up to a million times its length. */
export const ANGLE_NOISE = 1e6 * RELATIVE_ROUNDING;

/** An angle: faces that are nearer than this are one face. Over ten units, they part by a quantum. */
export const COPLANAR_ANGLE = 1e-5;

/** An angle: how far past `maxSlope` a slope still counts as on it. It allows for a ramp 16 long with float32 coordinates up to 4,096. */
export const SLOPE_SLOP = 5e-5;

/** A length: the rounding noise near the origin, where it stands for a long chain of operations. */
export const MIN_NOISE = QUANTUM / 1e6;

/** A length: the cap on rounding noise, which keeps it from deciding what the quantum should. */
export const MAX_NOISE = QUANTUM / 10;

/** A magnitude: the square of anything smaller underflows, and that of its reciprocal overflows. */
export const UNDERFLOW_LIMIT = 1e-150;

/** A length: at this coordinate, doubles are still 800 times finer than the quantum. */
export const MAX_COORDINATE = 1e9;

/** A length: no two points within the limits are this far apart. Beyond it, faces that are all but parallel meet. */
export const MAX_TRANSLATION = 4 * MAX_COORDINATE;

/** A length: it stands in for infinity in boxes, where sums and differences must stay numbers. */
export const UNBOUNDED = 1e6 * MAX_COORDINATE;

/** A count: the vertices of one shape. Preparing that many takes seconds. */
export const MAX_VERTICES = 1_000_000;

/** A count: how often the edges of one operation of the algebra may cross or touch. Finding that many takes seconds. */
export const MAX_MEETINGS = 2 * MAX_VERTICES;

/** A count: the vertices of all the lines in one operation, hidden ones too. */
export const MAX_GRAPH_SIZE = 16 * MAX_VERTICES;

/** How far rounding can put off a length computed from coordinates of this size. */
export function noiseAt(magnitude: number): number {
  return Math.min(MIN_NOISE + magnitude * RELATIVE_ROUNDING, MAX_NOISE);
}

/** Whether two lengths are equal at the quantum. Equal infinities are. */
export function isSame(a: number, b: number): boolean {
  return a === b || Math.abs(a - b) < TOUCH_DISTANCE;
}
