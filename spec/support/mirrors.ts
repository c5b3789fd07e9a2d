/** The four mirrorings of a level that is written with y up. */
export const MIRRORS = [
  [1, 1],
  [-1, 1],
  [1, -1],
  [-1, -1],
].map(([sx, sy]) => {
  const point = ([x, y]) => [sx * x + 0, sy * y + 0];
  const shape = (solid) => solid.scale([sx, sy], [0, 0]);
  return {
    name: `x × ${sx}, y × ${sy}`,
    up: sy > 0 ? '+y' : '-y',
    point,
    shape,
    turn: (radians) => sx * sy * radians,
    item: (item) =>
      item.shape
        ? {
            ...item,
            shape: shape(item.shape),
            ...(item.velocity && {
              velocity: point(item.velocity),
            }),
            ...(item.hinge && {
              hinge: {
                pivot: point(item.hinge.pivot),
                angularVelocity: sx * sy * item.hinge.angularVelocity,
              },
            }),
            ...(item.conveyorSpeed && { conveyorSpeed: sx * item.conveyorSpeed }),
          }
        : shape(item),
    input: (input) => ({ ...input, run: sx * (input.run ?? 0), turn: sx * sy * (input.turn ?? 0) }),
  };
});
