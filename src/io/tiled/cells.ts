import { describe } from '../../math/input.js';
import { messageOf } from '../reading.js';
import type { Element } from './element.js';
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
  return new Uint32Array(bytes.length / 4).map((_, i) => view.getUint32(4 * i, true));
}

function parseCSV(text: string): unknown[] {
  const trimmed = text.trim().replace(/,$/, '');
  return trimmed
    ? trimmed.split(',').map((entry) => (entry.trim() === '' || Number.isNaN(+entry) ? entry.trim() : +entry))
    : [];
}

/** The global tile ids of a layer or one of its chunks, row by row, with their flip bits. */
export function readCells(layer: Element, chunk: Element, width: number, height: number): ArrayLike<number> {
  const { data } = chunk.fields;
  const encoding = layer.text('encoding') || 'csv';
  let cells: ArrayLike<unknown>;
  if (Array.isArray(data)) cells = data;
  else if (typeof data !== 'string')
    throw chunk.fault(`Its data must be an array or text, but is ${describe(data)}.`);
  else if (encoding === 'base64') cells = decode(layer, chunk, data, width * height);
  else if (encoding === 'csv') cells = parseCSV(data);
  else throw layer.fault(`Its encoding is ${describe(encoding)}. Only csv and base64 are known.`);

  if (cells.length !== width * height)
    throw chunk.fault(`It holds ${cells.length} tiles, but ${width} × ${height} is ${width * height}.`);
  for (let i = 0; i < cells.length; i++) {
    const gid = cells[i];
    if (typeof gid === 'number' && Number.isInteger(gid) && gid >= 0 && gid <= MAX_GID) continue;
    throw chunk.fault(
      `Its tile in column ${i % width}, row ${Math.floor(i / width)} is ${describe(gid)}, which is not a tile id.`,
    );
  }
  return cells as ArrayLike<number>;
}
