import { Polygon, type Solid, Vec2 } from 'polygon-algebra';
import { toSVGPath } from 'polygon-algebra/svg';
import type { Controls } from './controls.js';

export const COLOURS = {
  hero: '#38bdf8',
  wall: '#94a3b8',
  push: '#fb7185',
  prize: '#fbbf24',
  ground: '#34d399',
  moving: '#a78bfa',
};

export interface Demo {
  /** Advances by a sixtieth of a second. */
  step(controls: Controls): void;
  draw(): void;
}

/** A canvas and its caption. It has the same coordinates, y down, at any size on the page. */
export class View {
  /** Where the pointer is held down, if it is. */
  pointer: Vec2 | null = null;
  /** Where it last went down, until a demo takes that. */
  private press: Vec2 | null = null;
  private readonly canvas: HTMLCanvasElement;
  private readonly output: HTMLOutputElement;
  private readonly context: CanvasRenderingContext2D;
  private readonly size: Vec2;

  constructor(figure: Element, width: number, height: number) {
    const canvas = (this.canvas = figure.querySelector('canvas')!);
    this.output = figure.querySelector('output')!;
    this.context = canvas.getContext('2d')!;
    this.size = new Vec2(width, height);
    canvas.style.aspectRatio = `${width} / ${height}`;

    const pointOf = ({ offsetX, offsetY }: PointerEvent): Vec2 =>
      new Vec2(offsetX, offsetY).scale(width / canvas.clientWidth);
    canvas.addEventListener('pointerdown', (event) => {
      canvas.setPointerCapture(event.pointerId);
      this.pointer = this.press = pointOf(event);
    });
    canvas.addEventListener('pointermove', (event) => (this.pointer &&= pointOf(event)));
    canvas.addEventListener('lostpointercapture', () => (this.pointer = null));
  }

  takePress(): Vec2 | null {
    const { press } = this;
    this.press = null;
    return press;
  }

  /** Clears the canvas, and sets its caption. */
  begin(caption: string): void {
    const { canvas, context, size } = this;
    const scale = (canvas.clientWidth * devicePixelRatio) / size.x;
    canvas.width = size.x * scale;
    canvas.height = size.y * scale;
    context.scale(scale, scale);
    context.lineJoin = context.lineCap = 'round';
    context.fillStyle = '#1e293b';
    for (let x = 10; x < size.x; x += 20)
      for (let y = 10; y < size.y; y += 20) context.fillRect(x - 1, y - 1, 2, 2);
    if (this.output.value !== caption) this.output.value = caption;
  }

  /** Shades the solid side. */
  solid(solid: Solid, colour: string): void {
    const { context, size } = this;
    const outline = new Path2D(toSVGPath(solid));
    const shaded = new Path2D(outline);
    if (solid instanceof Polygon ? solid.isInsideOut : !solid.isBounded) shaded.rect(0, 0, size.x, size.y);
    context.fillStyle = `${colour}40`;
    context.fill(shaded, 'evenodd');
    this.stroke(outline, colour, 1.5);
  }

  ghost(solid: Solid, colour: string): void {
    this.context.setLineDash([6, 5]);
    this.stroke(new Path2D(toSVGPath(solid)), colour, 1.5);
    this.context.setLineDash([]);
  }

  line(from: Vec2, to: Vec2, colour: string, width: number): void {
    this.stroke(new Path2D(`M${from.x} ${from.y} ${to.x} ${to.y}`), colour, width);
  }

  arrow(from: Vec2, by: Vec2, colour: string): void {
    const tip = from.add(by);
    this.line(from, tip, colour, 2.5);
    for (const turn of [2.7, -2.7])
      this.line(tip, tip.add(by.normalize().rotate(turn).scale(9)), colour, 2.5);
  }

  private stroke(path: Path2D, colour: string, width: number): void {
    this.context.strokeStyle = colour;
    this.context.lineWidth = width;
    this.context.stroke(path);
  }
}

export function format({ x, y }: Vec2, digits = 0): string {
  return `(${+x.toFixed(digits)}, ${+y.toFixed(digits)})`;
}
