import { deepCopy } from '../base/records.js';
import type { Backend } from '../engine/backend.js';
import { count, findOne, getAll, getById, getObjects, getOne, iterate } from './lists.js';
import { objectTypes } from './object-types.js';
import type { TypeQuery } from './types/options.js';

type Method = (...given: never[]) => Promise<unknown>;
type Warned = { warnings?: string[] };

/** The methods that the engine answers for any back end. The back end's client adds those that are its own. */
export function methodsOf(backend: Backend) {
  const later = (name: keyof typeof import('./on-demand.js')): Method =>
    onDemand(backend, async () => (await import('./on-demand.js'))[name]);
  return {
    getObjects: telling(backend, getObjects.bind(undefined, backend)),
    getById: getById.bind(undefined, backend),
    getOne: getOne.bind(undefined, backend),
    findOne: findOne.bind(undefined, backend),
    count: count.bind(undefined, backend),
    getAll: getAll.bind(undefined, backend),
    iterate: iterate.bind(undefined, backend),
    groupBy: telling(backend, later('groupBy')),
    search: telling(backend, later('search')),
    describe: later('describe'),
    explain: later('explain'),
    objectTypes: (query?: TypeQuery) => objectTypes(backend.typed, query),
  };
}

/** Callers seldom look at a result's `warnings`, so the client's `onWarning` is told them too. */
export function telling({ onWarning }: Backend, method: Method): Method {
  return async (...given) => {
    const result = (await method(...given)) as Warned & { results: Record<string, Warned> };
    // A search has a page for each type.
    const pages = result.warnings ? [result] : Object.values(result.results);
    for (const warning of new Set(pages.flatMap(({ warnings = [] }) => warnings))) onWarning(warning);
    return result;
  };
}

/** A method that is loaded on its first call. The caller may reuse its objects meanwhile, so they are copied. */
export function onDemand<B>(backend: B, load: () => Promise<(backend: B, ...given: never[]) => unknown>): Method {
  return async (...given) => {
    const copied = deepCopy(given) as never[];
    return (await load())(backend, ...copied);
  };
}
