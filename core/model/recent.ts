/** Gives back the same object for any of the last `count` different numbers. For work that is asked for at every node. */
export function withRecent<Value>(count: number, compute: (key: number) => Value): (key: number) => Value {
  const keys = new Float64Array(count).fill(NaN);
  const values: Value[] = [];
  let oldest = 0;
  return (key) => {
    for (let at = 0; at < count; at++) if (keys[at] === key) return values[at];
    const value = (values[oldest] = compute(key));
    keys[oldest] = key;
    oldest = (oldest + 1) % count;
    return value;
  };
}

/** Likewise for the last place on the map, which the nodes of a column share. */
export function withLastPlace<Value>(compute: (x: number, y: number) => Value): (x: number, y: number) => Value {
  const place = Float64Array.of(NaN, NaN);
  let value: Value;
  return (x, y) => {
    if (x !== place[0] || y !== place[1]) {
      value = compute(x, y);
      place[0] = x;
      place[1] = y;
    }
    return value;
  };
}
