/** The kinds of bad geometry. */
export type GeometryErrorCode =
  'not-finite' | 'out-of-range' | 'degenerate' | 'self-intersection' | 'too-large' | 'no-room' | 'bad-format';

/**
 * Geometry that cannot be made. The message says what is wrong, where, and what to do.
 * An argument of the wrong type is a `TypeError` instead.
 */
export class GeometryError extends Error {
  /** The kind of fault, for programs to test. */
  readonly code: GeometryErrorCode;

  /** Makes an error of the given kind. */
  constructor(code: GeometryErrorCode, message: string, options?: { cause?: unknown }) {
    super(message, options);
    this.name = 'GeometryError';
    this.code = code;
  }
}
