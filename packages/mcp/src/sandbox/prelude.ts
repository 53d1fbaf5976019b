import { LOCALES } from './locales.js';
import { SPECIAL } from './messages.js';
import { UNAWAITED } from './unawaited.js';

/**
 * The code that runs inside QuickJS before a script. It builds `netbox`, whose methods only pass JSON text out and get
 * JSON text back. Nothing depends on a script leaving it alone: the limits and the rights are enforced outside.
 */
export const PRELUDE = `(send, succeed, fail, localize, methods, name) => {
  const { parse, stringify } = JSON;
  const waiting = new Map();
  let lastId = 0;
  (${LOCALES})(localize);
  const work = (${UNAWAITED})();

  // A condition must not vanish on the way, so the client gets these values as they are and refuses them.
  function argument(key, value) {
    if (value === undefined || (typeof value === 'number' && !Number.isFinite(value))) {
      return { [${JSON.stringify(SPECIAL)}]: String(value) };
    }
    if (value instanceof Promise) throw new TypeError(key + ' is a Promise: await it first.');
    if (typeof value === 'function') throw new TypeError(key + ' is a function, and a script cannot pass one.');
    if (Object(value) === value && !Array.isArray(value) && {}.toString.call(value) !== '[object Object]') {
      throw new TypeError(key + ' is not plain data: give a list or a plain object.');
    }
    return value;
  }

  function result(key, value) {
    if (value instanceof Promise) throw new TypeError('The result holds a Promise: await it first.');
    if (value instanceof Map) return Object.fromEntries(value);
    if (value instanceof Error) return { ...value, name: value.name, message: value.message };
    if (value?.[Symbol.asyncIterator]) throw new TypeError('The result holds rows to come: read them with for await.');
    if (value instanceof Set || (typeof value?.next === 'function' && value[Symbol.iterator])) return [...value];
    return typeof value === 'bigint' ? String(value) : value;
  }

  function read(method, given) {
    // Made now, while the script's line is still on the stack.
    const error = new Error();
    const id = ++lastId;
    send(id, stringify([method, ...given], argument));
    return work.watch(new Promise((resolve, reject) => waiting.set(id, { resolve, reject, error })), error);
  }

  async function* each(rows) {
    yield* await rows;
  }

  const netbox = Object.fromEntries(parse(methods).map((method) => [method, (...given) => read(method, given)]));
  netbox.iterate = (...given) => each(read('getAll', given));
  netbox.iterateGraphql = (...given) => each(read('iterateGraphql', given));
  globalThis.netbox = globalThis[name] = netbox;
  globalThis.console = { log() {}, info() {}, warn() {}, error() {}, debug() {} };

  return {
    run(script) {
      script()
        .then((value) => {
          const json = stringify(value, result);
          work.check([...waiting.values()].map(({ error }) => error));
          succeed(json);
        })
        .catch((thrown) => fail(thrown instanceof Promise ? new TypeError('It threw a Promise: await it first.') : thrown));
    },
    answer(id, isError, json) {
      const { resolve, reject, error } = waiting.get(id);
      waiting.delete(id);
      if (isError) reject(Object.assign(error, parse(json)));
      else resolve(json === '' ? undefined : parse(json));
    },
    reserve: (bytes) => void new ArrayBuffer(bytes),
  };
}`;
