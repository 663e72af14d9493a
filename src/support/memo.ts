export function once<T>(compute: () => T): () => T {
  let result: { value: T } | undefined;
  return () => {
    result ??= { value: compute() };
    return result.value;
  };
}

/** A result goes when the object that is its key does, so a long-lived process does not keep every registry that it read. */
export function memoize<K, V>(compute: (key: K) => V): (key: K) => V {
  const [byValue, byObject] = [new Map<K, V>(), new WeakMap<object, V>()];
  return (key) => {
    const results = (typeof key === 'object' && key ? byObject : byValue) as Map<K, V>;
    if (!results.has(key)) results.set(key, compute(key));
    return results.get(key) as V;
  };
}
