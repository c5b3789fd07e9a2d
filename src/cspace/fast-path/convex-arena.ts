// Any subject in a convex arena. Only the subject's vertices can touch the wall, so one loop finds the deepest, with no pieces and no search.
import { STRIDE } from '../../geometry/convex-piece.js';
import type { Figure } from '../../geometry/figure.js';
import { isRoundArena, noiseOf, partsOf, type Placed } from '../../geometry/placed.js';
import { COPLANAR_ANGLE, MAX_NOISE, QUANTUM, TOUCH_DISTANCE } from '../../math/tolerance.js';
import { Vec2 } from '../../math/vec2.js';
import { nearestOnCore, reachOfBox } from '../arena-walls.js';
import type { MinTranslation } from '../min-translation.js';
import type { Push } from './convex-pair.js';

// V8 reloads an imported constant on each turn of a loop.
const STEP = STRIDE;
const NOISE = MAX_NOISE;

/** The push off one face of an arena. */
interface WallPush {
  readonly depth: number;
  readonly nx: number;
  readonly ny: number;
  /** Whether another flat face is as deep, or nearly. */
  readonly isTied: boolean;
}

/** Whether the functions of this file apply. The arena may be round or inflated. */
export function isConvexArena({ figure, isInverted }: Placed): boolean {
  return isInverted && figure.isSimpleArena;
}

/** The face that the subject is deepest in after a move by (dx, dy), if that is `minDepth` deep or more. */
export function deepestWall(
  subject: Placed,
  arena: Placed,
  dx: number,
  dy: number,
  minDepth: number,
): WallPush | null {
  if (!isRoundArena(arena))
    return deepestInFlatWalls(
      subject.figure,
      arena.figure,
      subject.offsetX - arena.offsetX + dx,
      subject.offsetY - arena.offsetY + dy,
      minDepth,
    );
  let deepest: WallPush | null = null;
  for (const { figure, offsetX, offsetY } of partsOf(subject)) {
    const least: number = deepest?.depth ?? minDepth;
    deepest =
      deepestInRoundWall(
        figure,
        arena.figure,
        offsetX - arena.offsetX + dx,
        offsetY - arena.offsetY + dy,
        least,
      ) ?? deepest;
  }
  return deepest;
}

function deepestInFlatWalls(
  subject: Figure,
  arena: Figure,
  x: number,
  y: number,
  minDepth: number,
): WallPush | null {
  const { edges } = arena;
  const radius = subject.radius + arena.radius;
  let most = -Infinity;
  let runnerUp = -Infinity;
  let face = 0;
  for (let at = 0; at < edges.length; at += STEP) {
    const nx = edges[at + 2];
    const ny = edges[at + 3];
    const base = (x - edges[at]) * nx + (y - edges[at + 1]) * ny;
    // The subject's box rules most faces out before its vertices are read.
    if (base + reachOfBox(subject, nx, ny) + radius < minDepth - NOISE) continue;
    const depth = base + subject.reachAlong(nx, ny) + radius;
    runnerUp = Math.max(runnerUp, Math.min(depth, most));
    if (depth > most) {
      most = depth;
      face = at;
    }
  }
  if (most < minDepth) return null;
  return { depth: most, nx: -edges[face + 2], ny: -edges[face + 3], isTied: most - runnerUp <= NOISE };
}

function deepestInRoundWall(
  subject: Figure,
  arena: Figure,
  x: number,
  y: number,
  minDepth: number,
): WallPush | null {
  const { edges } = subject;
  let greatestSquare = -1;
  let backX = 0;
  let backY = 0;
  for (let at = 0; at < edges.length; at += STEP) {
    const core = nearestOnCore(arena, x + edges[at], y + edges[at + 1]);
    const toCoreX = core.x - (x + edges[at]);
    const toCoreY = core.y - (y + edges[at + 1]);
    const square = toCoreX * toCoreX + toCoreY * toCoreY;
    if (square > greatestSquare) {
      greatestSquare = square;
      backX = toCoreX;
      backY = toCoreY;
    }
  }
  const distance = Math.sqrt(greatestSquare);
  const depth = distance - (arena.radius - subject.radius);
  if (!(depth >= minDepth)) return null;
  // A subject that is too fat for the arena may lie on its core, and then no direction is better than another.
  return distance > 0
    ? { depth, nx: backX / distance, ny: backY / distance, isTied: false }
    : { depth, nx: 0, ny: 1, isTied: true };
}

/**
 * The shortest way into a convex arena, `null` if the subject is clear, or `undefined` if it takes a search to tell.
 *
 * Every way in must undo the deepest face. So if the push off that face clears all the others, no way is shorter.
 */
export function arenaPush(subject: Placed, arena: Placed): Push | MinTranslation | null | undefined {
  const first = deepestWall(subject, arena, 0, 0, TOUCH_DISTANCE);
  if (!first) return null;
  const { depth, nx, ny } = first;
  const noise = noiseOf(subject);
  const second = deepestWall(subject, arena, depth * nx, depth * ny, noise);
  if (!second) return { depth, normal: new Vec2(nx, ny) };
  if (isRoundArena(arena) || second.depth < QUANTUM) return undefined;

  // In a corner, the subject slides along the first face until it clears the second too.
  const gain = second.ny * nx - second.nx * ny;
  const along = second.depth / gain;
  // Where the slide takes back more than the whole first push, the first face is not needed, and some other move is shorter.
  const isCorner =
    Math.abs(gain) > COPLANAR_ANGLE && (along / gain) * (second.nx * nx + second.ny * ny) <= depth;
  const x = nx * depth - ny * along;
  const y = ny * depth + nx * along;
  if (!isCorner || deepestWall(subject, arena, x, y, noise)) return undefined;
  const distance = Math.sqrt(depth * depth + along * along);
  return { depth: distance, normal: new Vec2(x / distance, y / distance), vector: new Vec2(x, y) };
}
