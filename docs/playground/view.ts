import { type AnyShape, type Circle, Vec2 } from 'polygon-algebra';
import { toSVGPath } from 'polygon-algebra/svg';
import type { Action, Controls } from './controls.js';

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

/** A press, which goes nowhere, or a part of a drag. */
export interface Stroke {
  readonly from: Vec2;
  readonly to: Vec2;
  readonly isPress: boolean;
}

/** How much of a picture's width a phone shows, so that what is in it stays large. */
const NARROW_WIDTH = 450;

/** How far the view moves in a frame. */
const MAX_PAN = 16;

/** How far within the view its focus stays, even under a finger. */
const FOCUS_MARGIN = 30;

export function visibleWidth(width: number): number {
  return matchMedia('(width < 600px)').matches ? Math.min(width, NARROW_WIDTH) : width;
}

/** A canvas and its caption. It has the same coordinates, y down, at any size on the page. */
export class View {
  /** Where each finger or mouse is held down, from the canvas's corner. */
  private readonly held = new Map<number, Vec2>();
  /** The finger or mouse that draws strokes: the first to come down. */
  private pointerId: number | null = null;
  /** What the pointer has done since a demo last asked. Several events may come between two steps. */
  private strokes: Stroke[] = [];
  /** The point at the canvas's corner. It moves where only a part of the picture is shown. */
  private corner = Vec2.ZERO;
  private readonly canvas: HTMLCanvasElement;
  private readonly output: HTMLOutputElement;
  private readonly context: CanvasRenderingContext2D;
  private readonly size: Vec2;

  /** A press that `takesPress` refuses is left to the browser, so a swipe from there scrolls the page. */
  constructor(
    figure: Element,
    width: number,
    height: number,
    takesPress: (point: Vec2) => boolean = () => true,
  ) {
    const canvas = (this.canvas = figure.querySelector('canvas')!);
    this.output = figure.querySelector('output')!;
    this.context = canvas.getContext('2d')!;
    this.size = new Vec2(width, height);

    canvas.addEventListener('pointerdown', (event) => {
      if (event.button !== 0 || !takesPress(this.placeOf(event).add(this.corner))) return;
      // If the canvas is within selected text, the browser would drag that text.
      getSelection()?.removeAllRanges();
      canvas.setPointerCapture(event.pointerId);
      if (this.held.size === 0) this.pointerId = event.pointerId;
      this.follow(event);
    });
    canvas.addEventListener('touchstart', (event) => this.held.size > 0 && event.preventDefault());
    canvas.addEventListener('pointermove', (event) => this.held.has(event.pointerId) && this.follow(event));
    canvas.addEventListener('lostpointercapture', ({ pointerId }) => {
      this.held.delete(pointerId);
      if (pointerId === this.pointerId) this.pointerId = null;
    });
  }

  /** Where the first finger or the mouse is held down, if it is. */
  get pointer(): Vec2 | null {
    return this.held.get(this.pointerId ?? NaN)?.add(this.corner) ?? null;
  }

  /** Where all of them are. */
  get pointers(): Vec2[] {
    return [...this.held.values()].map((place) => place.add(this.corner));
  }

  takeStrokes(): Stroke[] {
    return this.strokes.splice(0);
  }

  /** Where the pointer is held, or where a tap that was over before this step ended. */
  takeTarget(): Vec2 | null {
    return this.takeStrokes().at(-1)?.to ?? this.pointer;
  }

  /** Clears the canvas, and sets its caption. A canvas that shows only a part follows `focus`. Under a finger, it moves only to keep that in sight. */
  begin(caption: string, focus = Vec2.ZERO): void {
    const { canvas, context, size } = this;
    const width = visibleWidth(size.x);
    const scale = (canvas.clientWidth * devicePixelRatio) / width;
    const pan = this.held.size > 0 ? 0 : clamp(focus.x - width / 2 - this.corner.x, -MAX_PAN, MAX_PAN);
    const left = clamp(this.corner.x + pan, focus.x + FOCUS_MARGIN - width, focus.x - FOCUS_MARGIN);
    this.corner = new Vec2(clamp(left, 0, size.x - width), 0);
    canvas.parentElement!.style.setProperty('--aspect', String(width / size.y));
    canvas.width = width * scale;
    canvas.height = size.y * scale;
    context.scale(scale, scale);
    context.translate(-this.corner.x, 0);
    context.lineJoin = context.lineCap = 'round';
    context.fillStyle = '#1e293b';
    for (let x = 10; x < size.x; x += 20)
      for (let y = 10; y < size.y; y += 20) context.fillRect(x - 1, y - 1, 2, 2);
    if (this.output.value !== caption) this.output.value = caption;
  }

  /** Shades the solid side. */
  solid(shape: AnyShape, colour: string): void {
    const { context, size } = this;
    const outline = new Path2D(toSVGPath(shape));
    const shaded = new Path2D(outline);
    const isUnbounded = shape.contains([-1e6, -1e6]);
    if (isUnbounded) shaded.rect(0, 0, size.x, size.y);
    context.fillStyle = `${colour}40`;
    context.fill(shaded, 'evenodd');
    this.stroke(outline, colour, 1.5);
  }

  /** Many circles, as one path. */
  dots(circles: Circle[], colour: string): void {
    const { context } = this;
    context.beginPath();
    for (const { center, radius } of circles) {
      context.moveTo(center.x + radius, center.y);
      context.arc(center.x, center.y, radius, 0, 2 * Math.PI);
    }
    context.fillStyle = colour;
    context.fill();
  }

  ghost(shape: AnyShape, colour: string): void {
    this.context.setLineDash([6, 5]);
    this.stroke(new Path2D(toSVGPath(shape)), colour, 1.5);
    this.context.setLineDash([]);
  }

  line(from: Vec2, to: Vec2, colour: string, width: number): void {
    this.path([from, to], colour, width);
  }

  path(points: Vec2[], colour: string, width: number): void {
    this.stroke(new Path2D(`M${points.map(({ x, y }) => `${x} ${y}`).join(' ')}`), colour, width);
  }

  arrow(from: Vec2, by: Vec2, colour: string): void {
    const tip = from.add(by);
    this.line(from, tip, colour, 2.5);
    for (const turn of [2.7, -2.7])
      this.line(tip, tip.add(by.normalize().rotate(turn).scale(9)), colour, 2.5);
  }

  private placeOf({ offsetX, offsetY }: PointerEvent): Vec2 {
    return new Vec2(offsetX, offsetY).scale(visibleWidth(this.size.x) / this.canvas.clientWidth);
  }

  private follow(event: PointerEvent): void {
    const from = this.pointer;
    this.held.set(event.pointerId, this.placeOf(event));
    const to = this.pointer;
    if (to && event.pointerId === this.pointerId) this.strokes.push({ from: from ?? to, to, isPress: !from });
  }

  private stroke(path: Path2D, colour: string, width: number): void {
    this.context.strokeStyle = colour;
    this.context.lineWidth = width;
    this.context.stroke(path);
  }
}

export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(most, value));
}

export function format({ x, y }: Vec2, digits = 0): string {
  return `(${+x.toFixed(digits)}, ${+y.toFixed(digits)})`;
}

/** Shows whether a button's mode is on. */
export function showPressed(section: Element, action: Action, isOn: boolean): void {
  section.querySelector(`[data-action="${action}"]`)!.ariaPressed = String(isOn);
}
