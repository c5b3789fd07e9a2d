// An adapter is { name, [kind]: (data) => run }. Setup is untimed. run(from, to, out) performs
// operations from..to-1 in a loop of its own and writes two numbers for each to out[2i], out[2i+1]:
//
//   kind        data                        one operation                          out
//   pair        pairs: [{ a, b }]           penetration of a into b                translation that frees a
//   concave     the same, b is concave      the same                               the same
//   round       the same, with radii        the same                               the same
//   move        subject, poses, obstacles   put subject at poses[i], then as pair  the same
//   spin        the same, with pose.angle   rotate too                             the same
//   build       shapes                      raw points -> queryable scene          anything
//   query       shapes, subject, poses      all penetrations at poses[i]           hits, summed depth
//   swarm       shapes, frames              move all, find all overlapping pairs   hits, summed depth
//   character   tiles, hero, ...            one step; step 0 restarts              position
//   ray         shapes, casts, reach        first hit along casts[i]               share of the way, normal's x
//   sweep       the same, with subject      the same for a shape                   the same
//   slide       the same                    one top-down step                      how far it moved
//   crowd       walls, balls, steer         one frame; frame 0 restarts            nothing, but calls record
//
// Returning null instead of `run` skips the workload.
// The loops are repeated on purpose: a shared loop would be a megamorphic call site.

export const xy = (points) => points.map((p) => ({ x: p[0], y: p[1] }));

/** Converts each distinct shape once; returns [every a, every b]. */
export function convertPairs(pairs, convert) {
  const made = new Map();
  const get = (shape) => made.get(shape) ?? made.set(shape, convert(shape)).get(shape);
  const both = pairs.map(({ a, b }) => [get(a), get(b)]);
  return [both.map((pair) => pair[0]), both.map((pair) => pair[1])];
}

/** The `build` kind, from a function that makes a scene. */
export const building =
  (makeScene, dispose = () => {}) =>
  ({ shapes }) => {
    let scene;
    return () => {
      if (scene) dispose(scene);
      scene = makeScene(shapes);
    };
  };
