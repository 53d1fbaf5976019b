/**
 * Code for QuickJS that notices work which a script does not wait for. Its result would lack that work without a sign.
 * Each `origin` is an error that was made where the work began, and so knows the script's line.
 */
export const UNAWAITED = `() => {
  const ADVICE = 'Use for...of with await, or await Promise.all(list.map(async ...)).';
  const AsyncFunction = (async () => {}).constructor;
  const awaits = (callback) => /\\bawait\\b/.test(callback);
  const unused = new Map();
  let abandoned = 0;

  // Both await and then() look up a promise's constructor, and nothing else does.
  function watch(promise, origin) {
    unused.set(promise, origin);
    return Object.defineProperty(promise, 'constructor', { get: () => (unused.delete(promise), Promise), configurable: true });
  }

  function wrap(owner, name, wrapper) {
    const original = owner[name];
    owner[name] = function (...given) {
      return wrapper.call(this, original, given);
    };
  }

  function refuseAsync(owner, name, matters = () => true) {
    wrap(owner, name, function (original, given) {
      if (given[0] instanceof AsyncFunction && matters(given[0])) {
        throw new TypeError(name + ' does not wait for an async function. ' + ADVICE);
      }
      return original.apply(this, given);
    });
  }

  const tests = ['filter', 'find', 'findIndex', 'findLast', 'findLastIndex', 'some', 'every', 'sort', 'toSorted'];
  for (const name of tests) refuseAsync(Array.prototype, name);
  for (const { prototype } of [Array, Map, Set]) refuseAsync(prototype, 'forEach', awaits);

  wrap(Array.prototype, 'map', function (original, given) {
    const results = original.apply(this, given);
    if (given[0] instanceof AsyncFunction && awaits(given[0])) {
      const origin = new Error();
      for (const promise of results) if (promise) watch(promise, origin);
    }
    return results;
  });

  // These may settle before all their members have, and the script has then chosen to leave the others.
  for (const name of ['all', 'race', 'any']) {
    wrap(Promise, name, function (original, [list]) {
      if (!list?.[Symbol.iterator]) return original.call(this, list);
      const members = [...list];
      const settled = original.call(this, members);
      const leave = () => {
        abandoned += 1;
        Promise.allSettled(members).then(() => (abandoned -= 1));
      };
      settled.then(name === 'all' ? undefined : leave, leave);
      return watch(settled, new Error());
    });
  }

  return {
    watch,
    /** Throws unless all work is done and was waited for. */
    check(underWay) {
      const [origin] = [...unused.values(), ...(abandoned > 0 ? [] : underWay)];
      if (origin) throw Object.assign(origin, { message: 'The script ended without awaiting what it began here. ' + ADVICE });
    },
  };
}`;
