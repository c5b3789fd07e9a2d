// rapier: colliders live in wasm, so a query copies no vertices
import RAPIER from '@dimforge/rapier2d-simd-compat';
import { building, convertPairs } from '../adapter.mjs';
import { bounds } from '../reference.mjs';

await RAPIER.init();

const rapierWorld = () => new RAPIER.World({ x: 0, y: 0 });

function rapierDesc({ points, half, radius }) {
  const { ColliderDesc } = RAPIER;
  if (half) return ColliderDesc.cuboid(...half);
  if (!radius) return ColliderDesc.convexPolyline(new Float32Array(points.flat()));
  return points.length > 1 ? ColliderDesc.capsule(points[1][1], radius) : ColliderDesc.ball(radius);
}

const rapierCollider = (world, shape) =>
  world.createCollider(rapierDesc(shape).setTranslation(shape.x, shape.y));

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
  round: (data) => rapier.pair(data),
  ray({ shapes, casts }) {
    const { world } = rapierScene(shapes);
    return (from, to, out) => {
      for (let i = from; i < to; i++) {
        const hit = world.castRayAndGetNormal(new RAPIER.Ray(casts[i].from, casts[i].delta), 1, true);
        out[2 * i] = hit ? hit.timeOfImpact : 1;
        out[2 * i + 1] = hit ? hit.normal.x : 0;
      }
    };
  },
  sweep({ shapes, subject, casts }) {
    const { world } = rapierScene(shapes),
      { shape } = rapierDesc(subject);
    return (from, to, out) => {
      for (let i = from; i < to; i++) {
        const hit = world.castShape(casts[i].from, 0, casts[i].delta, shape, 0, 1, true);
        out[2 * i] = hit ? hit.time_of_impact : 1;
        out[2 * i + 1] = hit ? hit.normal1.x : 0;
      }
    };
  },
  slide({ shapes, subject, casts }) {
    const { world } = rapierScene(shapes),
      body = rapierCollider(world, subject),
      controller = world.createCharacterController(0.01);
    // Seen from above, no face is a slope or the ground.
    controller.setMaxSlopeClimbAngle(Math.PI);
    controller.setMinSlopeSlideAngle(0);
    controller.disableSnapToGround();
    return (from, to, out) => {
      for (let i = from; i < to; i++) {
        body.setTranslation(casts[i].from);
        controller.computeColliderMovement(body, casts[i].delta);
        const moved = controller.computedMovement();
        out[2 * i] = moved.x;
        out[2 * i + 1] = moved.y;
      }
    };
  },
  crowd({ walls, balls, steer, record }) {
    // Dynamic balls with no friction, whose velocity is set anew in each frame.
    const velocity = { x: 0, y: 0 };
    let world, bodies;
    const restart = () => {
      world?.free();
      ({ world } = rapierScene(walls));
      world.lengthUnit = 2 * balls[0].radius;
      bodies = balls.map((ball) => {
        const desc = RAPIER.RigidBodyDesc.dynamic().setTranslation(ball.x, ball.y).lockRotations();
        const body = world.createRigidBody(desc);
        world.createCollider(rapierDesc(ball).setFriction(0), body);
        return body;
      });
    };
    return (from, to) => {
      for (let i = from; i < to; i++) {
        if (i === 0) restart();
        const { timestep } = world;
        for (const body of bodies) {
          const { x, y } = body.translation();
          steer(x, y, velocity);
          velocity.x /= timestep;
          velocity.y /= timestep;
          body.setLinvel(velocity, true);
        }
        world.step();
        record(() => bodies.map((body) => body.translation()));
      }
    };
  },
  character: rapierCharacter,
};

export default [rapier];
