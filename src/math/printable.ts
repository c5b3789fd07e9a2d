/** Makes Node's `console.log` print instances of a class by their `toString`. */
export function printByToString(prototype: object): void {
  Object.assign(prototype, {
    [Symbol.for('nodejs.util.inspect.custom')](this: { toString(): string }): string {
      return this.toString();
    },
  });
}
