/** Wraps a function so that it is run again only when one of its arguments is another object. */
export function memo<Arguments extends unknown[], Result>(make: (...values: Arguments) => Result) {
  let last: { values: Arguments; result: Result } | undefined;
  return (...values: Arguments): Result => {
    if (!last || values.some((value, index) => value !== last?.values[index]))
      last = { values, result: make(...values) };
    return last.result;
  };
}
