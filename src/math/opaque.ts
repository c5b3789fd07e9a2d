/** Every copy of the library that a program loads has this key, and gives it a value of its own. */
const COPY = Symbol.for('polygon-algebra.copy');
const THIS_COPY = Symbol();

/** Whether a value is a shape or a scene of another copy of the library, for which `instanceof` is false. */
export function isFromOtherCopy(value: object): boolean {
  return COPY in value && value[COPY] !== THIS_COPY;
}

/**
 * Makes the instances of a class opaque values to other tools. Node's `console.log` prints them by their
 * `toString`. The tag keeps Vue's proxies off them, through which private fields cannot be read.
 */
export function markOpaque(prototype: object, tag: string): void {
  Object.defineProperties(prototype, {
    [COPY]: { value: THIS_COPY, configurable: true },
    // It is writable, as lodash hides a tag for a moment to compare what has one.
    [Symbol.toStringTag]: { value: tag, writable: true, configurable: true },
    [Symbol.for('nodejs.util.inspect.custom')]: {
      value(this: { toString(): string }): string {
        return this.toString();
      },
      writable: true,
      configurable: true,
    },
  });
}
