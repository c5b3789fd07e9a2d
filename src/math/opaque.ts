/**
 * Makes the instances of a class opaque values to other tools. Node's `console.log` prints them by their
 * `toString`. The tag keeps Vue's proxies off them, through which private fields cannot be read.
 */
export function markOpaque(prototype: object, tag: string): void {
  Object.defineProperties(prototype, {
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
