import { oneOf, optionsOf } from '../../math/input.js';
import type { Segment } from '../../math/segment.js';
import { QUANTUM } from '../../math/tolerance.js';
import { Vec2 } from '../../math/vec2.js';
import type { Shape } from '../../shape/shape.js';
import { type Drawable, type Mark, marksOf } from './marks.js';
import { pathData } from './write-path.js';

/** Options of {@link drawSVG}. */
export interface DrawOptions {
  /** Which way is up in the picture: `'+y'` by default, and `'-y'` for canvas and Tiled coordinates. */
  readonly up?: '+y' | '-y';
}

// Sizes are in the picture's pixels.
const LONGER_SIDE = 640;
const PADDING = 44;
const NORMAL_LENGTH = 32;
const ARROWHEAD = 9;
const HALF_LETTER_WIDTH = 3.7;

const SOLID_COLOURS = ['#2563eb', '#059669', '#7c3aed', '#0891b2'];
const WALL_COLOUR = '#475569';
const PUSH_COLOUR = '#dc2626';
const HIT_COLOUR = '#d97706';
const INK = '#0f172a';

function escaped(text: string): string {
  // XML has no way to write most control characters, or half a surrogate pair.
  return text
    .replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`)
    .replace(/(?![\t\n\r])[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, '\uFFFD');
}

function cornersOf(solid: Shape | undefined): Vec2[] {
  if (!solid || solid.figure.isEmpty) return [];
  const { minX, minY, maxX, maxY } = solid.bounds;
  return [new Vec2(minX, minY), new Vec2(maxX, maxY)];
}

function extentOf(mark: Mark): Vec2[] {
  if (mark.kind === 'solid') return cornersOf(mark.solid);
  if (mark.kind === 'segment') return [mark.segment.start, mark.segment.end];
  return mark.kind === 'spot' ? [mark.point] : [mark.from, mark.to, ...cornersOf(mark.ghost)];
}

function pixels({ x, y }: Vec2): string {
  return `${Math.round(x * 100) / 100} ${Math.round(y * 100) / 100}`;
}

/** Draws in pixels, as viewers lose precision far from the origin. */
class Canvas {
  readonly width: number;
  readonly height: number;
  readonly caption: string;
  private readonly middle: Vec2;
  private readonly scale: number;
  private readonly flip: number;
  private solidCount = 0;

  constructor(points: Vec2[], up: '+y' | '-y') {
    const [first = Vec2.ZERO] = points;
    const least = points.reduce((a, b) => new Vec2(Math.min(a.x, b.x), Math.min(a.y, b.y)), first);
    const most = points.reduce((a, b) => new Vec2(Math.max(a.x, b.x), Math.max(a.y, b.y)), first);
    const size = most.subtract(least);
    const short = (value: number): number => Math.round(value * 1000) / 1000;
    this.scale = (LONGER_SIDE - 2 * PADDING) / Math.max(size.x, size.y, QUANTUM);
    this.width = Math.max(LONGER_SIDE / 2, Math.round(size.x * this.scale + 2 * PADDING));
    this.height = Math.round(size.y * this.scale + 2 * PADDING);
    this.middle = least.lerp(most, 0.5);
    this.flip = up === '+y' ? -1 : 1;
    this.caption = `x ${short(least.x)} to ${short(most.x)}, y ${short(least.y)} to ${short(most.y)}, ${up} is up`;
  }

  draw(mark: Mark): string {
    switch (mark.kind) {
      case 'solid':
        return this.solid(mark.solid);
      case 'segment':
        return this.arrow(this.toPicture(mark.segment.start), this.toPicture(mark.segment.end), INK);
      case 'push': {
        const ghost = mark.ghost
          ? `<path d="${this.outline(mark.ghost)}" stroke="${PUSH_COLOUR}" stroke-dasharray="5 4"/>`
          : '';
        return (
          ghost +
          this.edge(mark.edge, PUSH_COLOUR) +
          this.arrow(this.toPicture(mark.from), this.toPicture(mark.to), PUSH_COLOUR)
        );
      }
      case 'spot': {
        const at = this.toPicture(mark.point);
        const dot = `<path d="M${pixels(at)}h0" stroke="${HIT_COLOUR}" stroke-width="8"/>`;
        const tip =
          mark.normal && at.add([mark.normal.x * NORMAL_LENGTH, mark.normal.y * NORMAL_LENGTH * this.flip]);
        return this.edge(mark.edge, HIT_COLOUR) + dot + (tip ? this.arrow(at, tip, HIT_COLOUR) : '');
      }
    }
  }

  label(mark: Mark): string {
    if (!mark.label) return '';
    const [from = this.middle, to = from] = extentOf(mark);
    const isArena = mark.kind === 'solid' && mark.solid.isInverted;
    const middle = this.toPicture(from.lerp(to, 0.5));
    const top = Math.min(this.toPicture(from).y, this.toPicture(to).y);
    const room = Math.min(HALF_LETTER_WIDTH * mark.label.length, this.width / 2);
    const fits = mark.kind === 'solid' && !isArena && Math.abs(to.x - from.x) * this.scale > 2 * room;
    const at = new Vec2(Math.max(room, Math.min(this.width - room, middle.x)), fits ? middle.y + 4 : top - 8);
    const common = `transform="translate(${pixels(at)})" text-anchor="middle"`;
    return `<text ${common} fill="none" stroke="#fff" stroke-width="3" aria-hidden="true">${escaped(mark.label)}</text><text ${common}>${escaped(mark.label)}</text>`;
  }

  private toPicture(point: Vec2): Vec2 {
    const { x, y } = point.subtract(this.middle).scale(this.scale);
    return new Vec2(this.width / 2 + x, this.height / 2 + y * this.flip);
  }

  private outline(solid: Shape): string {
    return pathData(solid, {
      point: (x, y) => pixels(this.toPicture(new Vec2(x, y))),
      length: (length) => String(Math.round(length * this.scale * 100) / 100),
      mirrors: this.flip < 0,
      lineCommand: ' ',
    });
  }

  private solid(solid: Shape): string {
    const colour = solid.isInverted ? WALL_COLOUR : SOLID_COLOURS[this.solidCount++ % SOLID_COLOURS.length];
    const beyond = solid.isInverted ? `M-9 -9H${this.width + 9}V${this.height + 9}H-9Z` : '';
    return `<path d="${beyond}${this.outline(solid)}" fill="${colour}" stroke="${colour}"/>`;
  }

  private edge(edge: Segment | null | undefined, colour: string): string {
    return edge
      ? `<path d="M${pixels(this.toPicture(edge.start))} ${pixels(this.toPicture(edge.end))}" stroke="${colour}" stroke-width="4" stroke-opacity=".6"/>`
      : '';
  }

  private arrow(from: Vec2, to: Vec2, colour: string): string {
    const back = from.subtract(to).normalize().scale(ARROWHEAD);
    const [left, right] = [0.45, -0.45].map((turn) => pixels(to.add(back.rotate(turn))));
    return `<path d="M${pixels(from)} ${pixels(to)}M${left} ${pixels(to)} ${right}" stroke="${colour}" stroke-width="2"/>`;
  }
}

/**
 * A picture of solids, segments, penetrations and hits, as a whole SVG document. The solid side of
 * each shape is shaded. A penetration is a red arrow, with its edge and the outline of the subject
 * after the move; a hit is an orange dot with its normal. Labels are always plain text.
 *
 * @example
 * ```ts
 * const [hero, rock] = [Polygon.regular(3, 5), Polygon.regular(6, 5, [6, 0])];
 * drawSVG([{ shape: hero, label: 'hero' }, rock, hero.separation(rock)]).slice(0, 4); // => <svg
 * ```
 */
export function drawSVG(things: Drawable, options?: DrawOptions): string {
  const { up = '+y' } = optionsOf(options, ['up']);
  const marks = marksOf(things, 'things');
  const canvas = new Canvas(marks.flatMap(extentOf), oneOf(up, 'up', ['+y', '-y']));
  const { width, height, caption } = canvas;
  const solidsFirst = marks.toSorted((a, b) => +(b.kind === 'solid') - +(a.kind === 'solid'));
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}">`,
    `<rect width="${width}" height="${height}" fill="#fff"/>`,
    '<g fill="none" fill-opacity=".22" fill-rule="evenodd" stroke-width="1.5" stroke-linecap="round" stroke-linejoin="round">',
    ...solidsFirst.map((mark) => canvas.draw(mark)),
    `</g><g font-family="sans-serif" font-size="13" fill="${INK}" stroke-linejoin="round">`,
    ...marks.map((mark) => canvas.label(mark)).filter(Boolean),
    `<text x="8" y="${height - 8}" font-size="11" fill="${WALL_COLOUR}">${caption}</text>`,
    '</g></svg>\n',
  ].join('\n');
}
