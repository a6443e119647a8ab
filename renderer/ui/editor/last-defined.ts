/** Makes a function that passes a value through, or gives the last one that was defined. It bridges half-typed input. */
export function lastDefined<Value>(): (value: Value | undefined) => Value | undefined {
  let last: Value | undefined;
  return (value) => (last = value ?? last);
}
