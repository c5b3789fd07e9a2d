import type { Element } from '../element.js';
import { messageOf } from '../reading.js';
import { inflate } from './inflate.js';

const MAX_GID = 2 ** 32 - 1;

function fromBase64(text: string): Uint8Array {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < binary.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

function decode(layer: Element, chunk: Element, text: string, count: number): ArrayLike<number> {
  const compression = layer.text('compression');
  let bytes: Uint8Array;
  try {
    bytes = fromBase64(text.replace(/\s+/g, ''));
    if (compression) bytes = inflate(bytes, compression, 4 * count);
  } catch (error) {
    throw chunk.fault(
      `Its ${compression || 'base64'} data cannot be read as ${count} tiles: ${messageOf(error)}.`,
      error,
    );
  }
  if (bytes.length % 4 !== 0)
    throw chunk.fault(`Its data is ${bytes.length} bytes long, but ${count} tiles take ${4 * count}.`);
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  // Each id is read before it is written over, so the bytes can be reused.
  const cells = new Uint32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4);
  for (let i = 0; i < cells.length; i++) cells[i] = view.getUint32(4 * i, true);
  return cells;
}

function isGid(value: unknown): value is number {
  return typeof value === 'number' && Number.isInteger(value) && value >= 0 && value <= MAX_GID;
}

/** One entry at a time, as a list of them all would take many times the memory of the text. */
function* entriesOfCSV(text: string): Generator<number | string> {
  const trimmed = text.trim().replace(/,$/, '');
  for (let start = 0; start <= trimmed.length;) {
    const comma = trimmed.indexOf(',', start);
    const entry = trimmed.slice(start, comma < 0 ? undefined : comma).trim();
    yield entry === '' || Number.isNaN(+entry) ? entry : +entry;
    start = comma < 0 ? Infinity : comma + 1;
  }
}

/** Tiled takes a layer with no data for an empty one. */
export function hasCells({ fields: { data } }: Element): boolean {
  if (typeof data === 'string') return /\S/.test(data);
  return Array.isArray(data) ? data.length > 0 : data !== undefined && data !== null;
}

/** The global tile ids of a layer or one of its chunks, row by row, with their flip bits. */
export function readCells(layer: Element, chunk: Element, width: number, height: number): ArrayLike<number> {
  const { data } = chunk.fields;
  const count = width * height;
  const requireCount = (found: number): void => {
    if (found !== count) throw chunk.fault(`It holds ${found} tiles, but ${width} × ${height} is ${count}.`);
  };
  if (!hasCells(chunk)) return [];
  if (typeof data !== 'string' && !Array.isArray(data))
    throw chunk.fault(`Its data must be an array or text, but is ${chunk.describe(data)}.`);
  if (typeof data === 'string' && layer.choice('encoding', ['csv', 'base64']) === 'base64') {
    const cells = decode(layer, chunk, data, count);
    requireCount(cells.length);
    return cells;
  }

  const cells = new Uint32Array(count);
  let found = 0;
  for (const gid of typeof data === 'string' ? entriesOfCSV(data) : (data as unknown[])) {
    if (!isGid(gid)) {
      const [column, row] = [found % width, Math.floor(found / width)];
      throw chunk.fault(
        `Its tile in column ${column}, row ${row} is ${chunk.describe(gid)}, which is not a tile id.`,
      );
    }
    cells[found++] = gid;
  }
  requireCount(found);
  return cells;
}
