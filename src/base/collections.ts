export function groupBy<Value, Key>(values: Iterable<Value>, keyOf: (value: Value) => Key): Map<Key, Value[]> {
  const groups = new Map<Key, Value[]>();
  for (const value of values) cached(groups, keyOf(value), (): Value[] => []).push(value);
  return groups;
}

export function unique<Value>(values: Iterable<Value>): Value[] {
  return [...new Set(values)];
}

/** The first value of each key, in order. */
export function uniqueBy<Value>(values: Iterable<Value>, keyOf: (value: Value) => unknown): Value[] {
  return [...groupBy(values, keyOf).values()].flatMap((group) => group.slice(0, 1));
}

interface Store<Key, Value> {
  has(key: Key): boolean;
  get(key: Key): unknown;
  set(key: Key, value: Value): unknown;
}

export function cached<Key, Value>(store: Store<NoInfer<Key>, NoInfer<Value>>, key: Key, compute: () => Value): Value {
  const known = store.get(key);
  if (known !== undefined || store.has(key)) return known as Value;
  const value = compute();
  store.set(key, value);
  return value;
}

export function once<Value>(compute: () => Value): () => Value {
  const store = new Map<0, Value>();
  return () => cached(store, 0, compute);
}
