import { checkSignal } from '../base/abort.js';
import { checkOptionKeys, refuse } from '../base/options.js';
import { deepCopy, isPlainObject, type Row } from '../base/records.js';
import type { Backend } from '../engine/backend.js';
import { run } from '../engine/call.js';
import { checkQueryWithPaths } from '../query/paths/check.js';
import { allOf, conditionsOf } from '../query/paths/conditions.js';
import { selectionOf } from '../query/paths/reading.js';
import { PathValues } from '../query/paths/values.js';
import { namesCustomField, Scope } from '../query/scope.js';
import type { SignalOption } from './types/options.js';
import type { Columns, ComparisonOptions } from './types/paths.js';

/** Only the live client has these, since no compiler can check their paths. */
export function pathMethods(backend: Backend): object {
  return { columns: columns.bind(undefined, backend), conditions: conditions.bind(undefined, backend) };
}

async function columns(backend: Backend, type: unknown, paths: unknown, options: SignalOption = {}): Promise<Columns> {
  checkOptionKeys(options, ['signal'], 'columns');
  const call = { type, options: { ...options, columns: paths ?? null }, check: checkQueryWithPaths };
  return run(backend, call, {}, async ({ query }) => {
    const { columns: found = [] } = query;
    const values = new PathValues();
    return {
      options: selectionOf(query.type, found),
      // The rest of a path is the client's own, and leads into the catalog.
      columns: found.map(({ hops, owner, fields, nested, steps, ending, ...column }) => column),
      valuesOf: (row) => Object.fromEntries(found.map((path) => [path.name, values.at(row, path)])),
      warnings: () => found.flatMap((path) => values.warnings(path)),
    };
  });
}

async function conditions(backend: Backend, name: unknown, options: Partial<ComparisonOptions> = {}): Promise<Row> {
  checkOptionKeys(options, ['comparisons', 'filters', 'signal'], 'conditions');
  const { comparisons = [], filters = [] } = deepCopy(options) as typeof options;
  if (!isListOf(comparisons, isComparison) || !isListOf(filters, isPlainObject)) {
    const fix = "Give comparisons such as [{ key: 'site.name', values: ['A'] }], and filters as a list of objects.";
    refuse('This call of conditions', [{ key: 'options', reason: 'They are not of the right form.', fix }]);
  }
  const signal = checkSignal(options.signal);
  const { type } = await backend.served(name, signal);
  const dotted = comparisons.map(({ key }) => key).filter((key) => key.includes('.'));
  const customFields = namesCustomField(dotted) ? await backend.customFields({ signal }) : [];
  const scope = new Scope(backend.limits, { customFields, contentTypeIds: new Map() });
  const nested = conditionsOf(type, comparisons, scope);
  refuse(`This read of ${type.label}`, scope.issues);
  return allOf([nested, ...filters]);
}

function isListOf(given: unknown, isItem: (item: unknown) => boolean): boolean {
  return Array.isArray(given) && given.every(isItem);
}

function isComparison(given: unknown): boolean {
  return (
    isPlainObject(given) && typeof given.key === 'string' && isListOf(given.values, (each) => typeof each === 'string')
  );
}
