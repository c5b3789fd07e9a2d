// Decompresses a layer into room that is fixed beforehand, a little at a time, so that data which
// swells beyond its layer is stopped at once.
import { Gunzip, Unzlib } from 'fflate';
import { Decompress } from 'fzstd';

/** Deflate grows about a thousandfold at most, so no step gives more than 16 MB. */
const STEP = 16_384;
/** The furthest that fzstd says it can look back. Only levels above 19 ask for more. */
const ZSTD_WINDOW = 2 ** 25;

interface Stream {
  push(chunk: Uint8Array, isLast: boolean): void;
}

function adler32(bytes: Uint8Array): number {
  let low = 1;
  let high = 0;
  // The sums fit 31 bits for this many bytes, so most steps need no remainder.
  for (let start = 0; start < bytes.length; start += 2048) {
    for (let i = start, end = Math.min(bytes.length, start + 2048); i < end; i++) {
      low += bytes[i];
      high += low;
    }
    low %= 65521;
    high %= 65521;
  }
  return high * 65536 + low;
}

const CRC_TABLE = /* @__PURE__ */ Int32Array.from({ length: 256 }, (_, byte) => {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  return crc;
});

function crc32(bytes: Uint8Array): number {
  let crc = -1;
  for (let i = 0; i < bytes.length; i++) crc = (crc >>> 8) ^ CRC_TABLE[(crc ^ bytes[i]) & 255];
  return ~crc >>> 0;
}

/** The memory that a zstd frame's header asks for (RFC 8878, 3.1.1.1). The decoder takes it on trust. */
function zstdDemand(packed: Uint8Array): number {
  const isSingleSegment = packed[4] & 32;
  if (!isSingleSegment) return 1024 * 2 ** (packed[5] >> 3) * (1 + (packed[5] & 7) / 8);
  const start = 5 + [0, 1, 2, 4][packed[4] & 3];
  return packed
    .subarray(start, start + (1 << (packed[4] >> 6)))
    .reduceRight((size, byte) => size * 256 + byte, 0);
}

/** At most `size` bytes. It throws a plain error, with the reason, if there are more or they are damaged. */
export function inflate(packed: Uint8Array, compression: string, size: number): Uint8Array {
  const bytes = new Uint8Array(size);
  let length = 0;
  const take = (chunk: Uint8Array): void => {
    if (length + chunk.length > size) throw new Error('it holds more tiles than fit');
    bytes.set(chunk, length);
    length += chunk.length;
  };

  let stream: Stream;
  if (compression === 'zlib') stream = new Unzlib(take);
  else if (compression === 'gzip') stream = new Gunzip(take);
  else if (compression === 'zstd') stream = new Decompress(take);
  else throw new Error('only zlib, gzip and zstd are known');
  if (compression === 'zstd' && zstdDemand(packed) > ZSTD_WINDOW)
    throw new Error('it asks for more memory than 32 MiB, so save it at a compression level of 19 or less');
  for (let at = 0; at < packed.length; at += STEP)
    stream.push(packed.subarray(at, at + STEP), at + STEP >= packed.length);

  // fflate does not look at the checksums.
  const result = bytes.subarray(0, length);
  const view = new DataView(packed.buffer, packed.byteOffset, packed.length);
  if (compression === 'zlib' && view.getUint32(packed.length - 4) !== adler32(result))
    throw new Error('its checksum is wrong');
  if (compression === 'gzip' && view.getUint32(packed.length - 8, true) !== crc32(result))
    throw new Error('its checksum is wrong');
  return result;
}
