import { advice, idiom, remedy, type TypeModel } from '@netbox-ts/catalog';
import { checkSignal } from '../base/abort.js';
import { type Issue, NetBoxError } from '../base/netbox-error.js';
import { checkOptionKeys, integerIssues, refuse, typeIssues } from '../base/options.js';
import type { Row } from '../base/records.js';
import { show } from '../base/show.js';
import type { Backend, Search } from '../engine/backend.js';
import { checkQuery } from '../query/check.js';
import { typeIn } from '../query/names.js';
import { Scope } from '../query/scope.js';
import { selectionIssues } from '../query/selection.js';
import { getObjects } from './lists.js';
import type { Page, SearchFailure } from './types/results.js';

interface Options {
  objectTypes?: unknown;
  fields?: unknown;
  brief?: unknown;
  limit?: number | undefined;
  partial?: unknown;
  signal?: AbortSignal | undefined;
}

const DEFAULT_LIMIT = 10;

/** Asks each type with the back end's filter for text. */
export async function search(
  backend: Backend,
  query: unknown,
  options: Options = {},
): Promise<{ results: Record<string, Page<Row>>; failures: SearchFailure[] }> {
  checkOptionKeys(options, ['objectTypes', 'fields', 'brief', 'limit', 'partial', 'signal'], 'search');
  const { filter, types: usual, further } = backend.search;
  const extras = options.objectTypes === undefined ? further.filter((label) => backend.typed.type(label)) : [];
  const { objectTypes = [...usual, ...extras], fields, brief, limit = DEFAULT_LIMIT, partial, signal } = options;
  checkSignal(signal);
  const types = Array.isArray(objectTypes)
    ? [...new Set(Array.from(objectTypes, (name) => typeIn(backend.typed, name)))]
    : [];
  refuse('The search', [
    ...questionIssues(backend.search, types, query, options),
    ...integerIssues('limit', limit, 1),
    ...typeIssues('partial', partial, 'boolean'),
  ]);
  // A server that cannot be reached is one error, not one for each type.
  await backend.server(signal);

  const filters = { [filter]: query };
  const outcomes = await Promise.all(
    types.map(async ({ label, fields: own }) => {
      const chosen = (fields as string[] | undefined)?.filter((name) => own.has(name));
      const asked = { filters, fields: chosen?.length === 0 ? ['id'] : chosen, brief, limit, signal };
      try {
        return { label, page: await getObjects(backend, label, asked) };
      } catch (error) {
        if (error instanceof NetBoxError && error.code === 'forbidden' && extras.includes(label)) return { label };
        if (error instanceof NetBoxError && error.code !== 'unauthorized') return { label, error };
        throw error;
      }
    }),
  );
  const failures = outcomes.flatMap(({ label, error }) => (error ? [{ objectType: label, error }] : []));
  if (failures.length > 0 && !partial) {
    const issues = failures.map(({ objectType, error }) => ({
      key: objectType,
      reason: error.message,
      fix: idiom('failedType', 'Leave it out of objectTypes, or pass partial: true.'),
    }));
    throw new NetBoxError('search_failed', `The search failed for ${failures.length} of ${types.length} types.`, {
      issues,
    });
  }
  return {
    results: Object.fromEntries(outcomes.flatMap(({ label, page }) => (page ? [[label, page]] : []))),
    failures,
  };
}

function questionIssues(search: Search, types: readonly TypeModel[], query: unknown, options: Options): Issue[] {
  const { objectTypes, fields, brief } = options;
  const [first] = types;
  if (!first) {
    const fix = `Give a list such as ['${search.types[0]}'], or leave it out.`;
    return [{ key: 'objectTypes', reason: `${show(objectTypes)} names no types.`, fix }];
  }
  const searchable = types.find(({ filters }) => filters.has(search.filter));
  const scope = new Scope();
  if (searchable) checkQuery(searchable, { filters: { [search.filter]: query } }, scope);
  const allFields = new Map(types.flatMap((type) => [...type.fields]));
  return [
    ...(Array.isArray(query) || scope.issues.length > 0
      ? [{ key: 'query', reason: `${show(query)} is not text to search for.`, fix: 'Give a word.' }]
      : []),
    ...types
      .filter(({ filters }) => !filters.has(search.filter))
      .map(({ label }) => ({
        key: label,
        reason: 'The server cannot search this type.',
        fix: advice`Use ${remedy('use', 'getObjects')} with filters.`,
      })),
    ...selectionIssues({ ...first, label: 'The list of types', fields: allFields }, fields, brief),
  ];
}
