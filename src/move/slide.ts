import type { ContactFace } from '../cspace/contact-face.js';
import type { Face } from '../cspace/core.js';
import { Vec2 } from '../math/vec2.js';
import { type Body, MAX_LEGS } from './body.js';

/** What a body does with the rest of its move when it meets an item. */
export type MoveResponse = 'slide' | 'stop' | 'bounce';

/** Between the walls of an exact fit a body would bounce for ever on the spot. It slides instead. */
const MAX_BOUNCES_ON_THE_SPOT = 64;

/** The part of a move that runs along a face. */
export function alongFace({ nx, ny }: Face, dx: number, dy: number): Vec2 {
  const along = nx * dy - ny * dx;
  return new Vec2(-ny * along, nx * along);
}

/** Of two slides that are equally long, the one nearer to level comes first, as its face's normal would. */
function isMoreLevel(slide: Vec2, other: Vec2, up: number): boolean {
  const steeper = Math.abs(slide.y) - Math.abs(other.y);
  return (steeper || up * (other.y - slide.y) || other.x - slide.x) < 0;
}

/** The longest part of a move that runs along a touched face and into none. */
export function longestSlide(body: Body, dx: number, dy: number): Vec2 | null {
  const { noise } = body;
  let best: Vec2 | null = null;
  for (const manifold of body.manifolds) {
    for (const face of manifold.faces) {
      const slide = alongFace(face, dx, dy);
      const gain = slide.length - (best?.length ?? 0);
      if (gain < -noise || slide.length <= noise || !body.canStart(slide.x, slide.y)) continue;
      if (!best || gain > noise || isMoreLevel(slide, best, body.context.up)) best = slide;
    }
  }
  return best;
}

/**
 * Moves a body by (dx, dy). At each contact, what is left of the move as first given is fitted to
 * all the touched faces at once, so the body never turns back against it, and a corner holds it still.
 */
export function slide(body: Body, dx: number, dy: number, responseTo: (id: number) => MoveResponse): void {
  let rest = new Vec2(dx, dy);
  let bounces = 0;
  const responding = (faces: ContactFace[], response: MoveResponse): ContactFace | undefined =>
    faces.find(({ manifold }) => responseTo(manifold.obstacle.id) === response);

  for (let leg = 0; leg < MAX_LEGS && rest.length > body.noise; leg++) {
    let move: Vec2 | null = rest;
    if (!body.canStart(rest.x, rest.y)) {
      const faces = body.press(rest.x, rest.y);
      if (responding(faces, 'stop')) return;
      const springy = responding(faces, 'bounce');
      if (springy && bounces++ < MAX_BOUNCES_ON_THE_SPOT) {
        rest = alongFace(springy.face, rest.x, rest.y).scale(2).subtract(rest);
        continue;
      }
      move = longestSlide(body, rest.x, rest.y);
      if (!move) {
        // The other wall of an acute corner is met only by the slide along the first.
        const thwarted = alongFace(faces[0].face, rest.x, rest.y);
        if (thwarted.length > body.noise) body.press(thwarted.x, thwarted.y);
        return;
      }
    }
    rest = rest.scale(1 - body.advance(move.x, move.y));
    bounces = 0;
  }
}
