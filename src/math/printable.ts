const INSPECT = Symbol.for('nodejs.util.inspect.custom');

/** Makes Node's `console.log` print instances of a class by their `toString`. */
export function printByToString(prototype: object): void {
  Object.defineProperty(prototype, INSPECT, {
    value(this: { toString(): string }): string {
      return this.toString();
    },
  });
}
