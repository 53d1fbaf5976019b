/** Answers that stay good for a while, by owner and key. Only an answer that arrived is kept. */
export function remembered<Value>(
  milliseconds: number,
): (owner: object, key: string, load: () => Promise<Value>) => Promise<Value> {
  const owners = new WeakMap<object, Map<string, { value: Value; until: number }>>();
  return async (owner, key, load) => {
    const answers = owners.get(owner) ?? new Map();
    owners.set(owner, answers);
    const known = answers.get(key);
    if (known && Date.now() < known.until) return known.value;
    const value = await load();
    answers.set(key, { value, until: Date.now() + milliseconds });
    return value;
  };
}
