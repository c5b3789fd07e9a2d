// The grammar of SVG path data. The parsers on npm are quadratic in the points of one command, or refuse
// what the grammar allows: leading zeros, `1.e1`, or a negative radius.
import { describe } from '../../math/input.js';

/** The arguments of each command: x and y are coordinates, n is another number, and f is a flag. */
const ARGUMENTS: Partial<Record<string, string>> = {
  M: 'xy',
  L: 'xy',
  H: 'x',
  V: 'y',
  C: 'xyxyxy',
  S: 'xyxy',
  Q: 'xyxy',
  T: 'xy',
  A: 'nnnffxy',
  Z: '',
};

export const NUMBER = /[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?/i;

/** One step of a path, with absolute coordinates. It ends at its last two values, unless it is `Z`. */
export interface PathCommand {
  readonly kind: 'M' | 'L' | 'C' | 'Q' | 'A' | 'Z';
  readonly values: number[];
}

class Scanner {
  private readonly text: string;
  private readonly number = new RegExp(NUMBER, 'iy');
  private readonly flag = /[01]/y;
  private readonly gap = /\s*(?:,\s*)?/y;
  private at: number;

  constructor(text: string) {
    this.text = text;
    this.at = text.length - text.trimStart().length;
  }

  get next(): string {
    return this.text.charAt(this.at);
  }

  skipTo(end = this.at + 1): void {
    this.gap.lastIndex = end;
    this.gap.test(this.text);
    this.at = this.gap.lastIndex;
  }

  read(kind: 'number' | 'flag'): number {
    const pattern = this[kind];
    pattern.lastIndex = this.at;
    if (!pattern.test(this.text)) throw this.fault(kind === 'flag' ? '0 or 1' : 'a number');
    const value = Number(this.text.slice(this.at, pattern.lastIndex));
    this.skipTo(pattern.lastIndex);
    return value;
  }

  fault(wanted: string): TypeError {
    const found = this.next ? describe(this.next) : 'the end';
    return new TypeError(`It needs ${wanted} at pos ${this.at}, but has ${found}.`);
  }
}

/** The commands of path data, one at a time, with the short forms written out. Bad data is a `TypeError`. */
export function* commandsOf(d: string): Generator<PathCommand> {
  const scanner = new Scanner(d);
  let [x, y, startX, startY] = [0, 0, 0, 0];
  let last: PathCommand = { kind: 'Z', values: [] };
  /** The control point that a smooth curve starts with: the last one mirrored, if that was a curve of its kind. */
  const mirrored = (kind: PathCommand['kind']): number[] => {
    const [controlX, controlY] = last.kind === kind ? last.values.slice(-4) : [x, y];
    return [2 * x - controlX, 2 * y - controlY];
  };

  if (!/^[Mm]?$/.test(scanner.next)) throw scanner.fault('M');
  for (let letter = ''; scanner.next;) {
    if (ARGUMENTS[scanner.next.toUpperCase()] !== undefined) {
      letter = scanner.next;
      scanner.skipTo();
    } else if (last.kind === 'Z' || /[^\d.+-]/.test(scanner.next)) {
      throw scanner.fault('a command');
    } else if (last.kind === 'M') {
      letter = letter === 'M' ? 'L' : 'l';
    }
    const name = letter.toUpperCase();
    const values: number[] = [];
    for (const role of ARGUMENTS[name] ?? '') {
      const origin = name === letter ? 0 : role === 'x' ? x : role === 'y' ? y : 0;
      values.push(origin + scanner.read(role === 'f' ? 'flag' : 'number'));
    }

    if (name === 'H') last = { kind: 'L', values: [values[0], y] };
    else if (name === 'V') last = { kind: 'L', values: [x, values[0]] };
    else if (name === 'S') last = { kind: 'C', values: [...mirrored('C'), ...values] };
    else if (name === 'T') last = { kind: 'Q', values: [...mirrored('Q'), ...values] };
    else last = { kind: name as PathCommand['kind'], values };
    x = last.values.at(-2) ?? startX;
    y = last.values.at(-1) ?? startY;
    if (name === 'M') [startX, startY] = [x, y];
    yield last;
  }
}
