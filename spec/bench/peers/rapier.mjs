// rapier: colliders live in wasm, so a query copies no vertices
import RAPIER from '@dimforge/rapier2d-simd-compat';
import { building, convertPairs } from '../adapter.mjs';
import { bounds } from '../reference.mjs';

await RAPIER.init();

const rapierWorld = () => new RAPIER.World({ x: 0, y: 0 });

function rapierCollider(world, { points, half, x, y }) {
  const { ColliderDesc } = RAPIER;
  const desc = half
    ? ColliderDesc.cuboid(...half)
    : ColliderDesc.convexPolyline(new Float32Array(points.flat()));
  return world.createCollider(desc.setTranslation(x, y));
}

function rapierScene(shapes) {
  const world = rapierWorld(),
    colliders = shapes.map((shape) => rapierCollider(world, shape));
  world.step(); // builds the tree
  return { world, colliders };
}

const rapierMove =
  (spin) =>
  ({ subject, poses, obstacles }) => {
    const world = rapierWorld(),
      a = rapierCollider(world, subject),
      bs = obstacles.map((b) => rapierCollider(world, b));
    return (from, to, out) => {
      for (let i = from; i < to; i++) {
        a.setTranslation(poses[i]);
        if (spin) a.setRotation(poses[i].angle);
        const hit = a.contactCollider(bs[i], 0);
        if (hit) {
          out[2 * i] = hit.distance * hit.normal1.x;
          out[2 * i + 1] = hit.distance * hit.normal1.y;
        }
      }
    };
  };

const rapierCharacter = ({ tiles, hero, walk, gravity, jump, wantsJump }) => {
  const { world } = rapierScene(tiles),
    body = rapierCollider(world, hero);
  const controller = world.createCharacterController(0.01);
  const position = { x: 0, y: 0 },
    wanted = { x: walk, y: 0 };
  let grounded = false;
  return (from, to, out) => {
    for (let i = from; i < to; i++) {
      if (i === 0) {
        position.x = hero.x;
        position.y = hero.y;
        wanted.y = 0;
        grounded = false;
      }
      wanted.y = grounded && wantsJump[i] ? jump : (grounded ? 0 : wanted.y) - gravity;
      body.setTranslation(position);
      controller.computeColliderMovement(body, wanted);
      const moved = controller.computedMovement();
      grounded = wanted.y < 0 && controller.computedGrounded();
      out[2 * i] = position.x += moved.x;
      out[2 * i + 1] = position.y += moved.y;
    }
  };
};

const rapier = {
  name: 'rapier',
  pair({ pairs }) {
    if (pairs[0].a.points.length >= 256) return null; // createCollider throws on a regular 256-gon
    const world = rapierWorld(),
      [as, bs] = convertPairs(pairs, (shape) => rapierCollider(world, shape));
    return (from, to, out) => {
      for (let i = from; i < to; i++) {
        const hit = as[i].contactCollider(bs[i], 0);
        if (hit) {
          out[2 * i] = hit.distance * hit.normal1.x;
          out[2 * i + 1] = hit.distance * hit.normal1.y;
        }
      }
    };
  },
  move: rapierMove(false),
  spin: rapierMove(true),
  build: building(rapierScene, ({ world }) => world.free()),
  query({ shapes, subject, poses }) {
    const { world } = rapierScene(shapes),
      a = rapierCollider(world, subject),
      near = [];
    const [, , x, y] = bounds(subject.points),
      half = { x, y };
    const collect = (b) => near.push(b) > 0;
    return (from, to, out) => {
      for (let i = from; i < to; i++) {
        let hits = 0,
          sum = 0;
        a.setTranslation(poses[i]);
        world.collidersWithAabbIntersectingAabb(poses[i], half, collect);
        while (near.length > 0) {
          const hit = a.contactCollider(near.pop(), 0);
          if (hit) {
            hits++;
            sum -= hit.distance;
          }
        }
        out[2 * i] = hits;
        out[2 * i + 1] = sum;
      }
    };
  },
  swarm({ shapes, frames }) {
    // bodiless colliders: step() finds the contacts and has nothing to solve
    const world = rapierWorld(),
      colliders = shapes.map((shape) => rapierCollider(world, shape));
    for (const collider of colliders)
      collider.setActiveCollisionTypes(RAPIER.ActiveCollisionTypes.FIXED_FIXED);
    const position = { x: 0, y: 0 },
      near = [];
    let a, hits, sum;
    const collect = (b) => {
      if (a.handle < b.handle) near.push(b);
    };
    const read = (contacts) => {
      let depth = 0;
      for (let k = contacts.numContacts() - 1; k >= 0; k--) depth = Math.max(depth, -contacts.contactDist(k));
      if (depth > 0) {
        hits++;
        sum += depth;
      }
    };
    return (from, to, out) => {
      for (let i = from; i < to; i++) {
        const at = frames[i];
        hits = sum = 0;
        for (let k = 0; k < colliders.length; k++) {
          position.x = at[2 * k];
          position.y = at[2 * k + 1];
          colliders[k].setTranslation(position);
        }
        world.step();
        for (a of colliders) {
          world.contactPairsWith(a, collect);
          while (near.length > 0) world.contactPair(a, near.pop(), read);
        }
        out[2 * i] = hits;
        out[2 * i + 1] = sum;
      }
    };
  },
  character: rapierCharacter,
};

export default [rapier];
