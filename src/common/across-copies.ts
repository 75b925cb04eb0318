/**
 * Makes `instanceof` accept this class's instances from any copy of robotskit. A program that both
 * imports and requires the package has two copies, each with classes of its own.
 *
 * @param name Given apart from the class's own, which a minifier may change.
 */
export function recognizeAcrossCopies(type: { prototype: object }, name: string): void {
  const mark = Symbol.for(`robotskit.${name}`);
  Object.defineProperty(type.prototype, mark, { value: true });
  Object.defineProperty(type, Symbol.hasInstance, {
    value(this: unknown, value: unknown): boolean {
      // A subclass inherits this method, and must not claim all of its parent's instances.
      if (this !== type) return Function.prototype[Symbol.hasInstance].call(this, value);
      return mark in Object(value);
    },
  });
}
