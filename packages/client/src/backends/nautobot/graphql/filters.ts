import { sourceOf, type TypeModel } from '@netbox-ts/catalog';
import { type Issue, NetBoxError } from '../../../base/netbox-error.js';
import type { Executor } from '../../../engine/backend.js';
import { confirmQuery } from '../../../engine/confirm.js';
import { select } from '../../../engine/select.js';
import { withReach } from '../../../plan/meaning.js';
import { valueWarnings } from '../../../query/filters/warnings.js';
import { bare, everyQuery, matchesNothing, type Query } from '../../../query/query.js';
import type { Selected } from '../../common/graphql/document/selection.js';
import { placeOf, refuseAny } from '../../common/graphql/refusal.js';
import { argumentsFor, byIds } from './arguments.js';
import { type Arguments, filtersOf, quirkIssue } from './check.js';
import { asArguments } from './grammar.js';

/** The conditions of one list. */
export interface Filter {
  /** The arguments that give the rows which the caller means. */
  readonly args: Arguments;
  /** The same conditions as a typed read; absent for a type that REST does not have. */
  readonly query?: Query;
}

/** A list's arguments are its REST filters, so they meet the checks of a typed read, and get its corrections. */
export async function judgeFilters(
  executor: Executor,
  lists: readonly Selected[],
  typeOf: (name: string) => TypeModel | undefined,
): Promise<Map<Selected, Filter>> {
  const filtered = lists.filter((list) => Object.keys(filtersOf(list)).length > 0);
  const judged = await Promise.all(filtered.map((list) => judge(executor, list, typeOf(list.type.name))));
  refuseAny(judged.flatMap(({ issues = [] }) => issues));
  const entries = judged.map(async ({ list, query }): Promise<[Selected, Filter]> => {
    return [list, query ? { args: await argumentsMeaning(executor, list, query), query } : { args: filtersOf(list) }];
  });
  return new Map(await Promise.all(entries));
}

async function judge(
  executor: Executor,
  list: Selected,
  type: TypeModel | undefined,
): Promise<{ list: Selected; query?: Query; issues?: Issue[] }> {
  const filters = filtersOf(list);
  const unset = Object.keys(filters).filter((key) => filters[key] === undefined);
  if (unset.length > 0)
    return { list, issues: unset.map((key) => quirkIssue('null-value', `${list.path}.${key}`, list)) };
  if (!type) return { list, issues: Object.entries(filters).flatMap((entry) => droppedIssues(list, ...entry)) };
  try {
    const { query, warnings } = await confirmQuery(executor, { type: type.label, options: { filters } });
    for (const warning of warnings) executor.warn(warning);
    return { list, query };
  } catch (error) {
    if (!(error instanceof NetBoxError) || error.code !== 'refused' || error.issues.length === 0) throw error;
    const issues = error.issues.map(sourceOf).map(({ key, reason, fix }) => ({
      key: `${list.path}.${key}`,
      reason,
      fix: asArguments(fix),
      ...placeOf(list.nodes[0]),
    }));
    return { list, issues };
  }
}

/** Without REST, nothing can be asked in place of a value that GraphQL drops. */
function droppedIssues(list: Selected, name: string, value: unknown): Issue[] {
  const [key, items] = [`${list.path}.${name}`, [value].flat()];
  if (items.some((item) => item == null)) return [quirkIssue('null-value', key, list)];
  if (items.some((item) => String(item).trim() === '')) return [quirkIssue('blank-text', key, list)];
  if (items.length > 0 && !items.includes(0)) return [];
  return [
    {
      ...quirkIssue(items.length > 0 ? 'zero' : 'empty-list', key, list),
      fix: 'Ask it through getAll, which sends such a value by REST.',
    },
  ];
}

/** The terms themselves where GraphQL takes them rightly, and otherwise the ids that the engine finds. */
async function argumentsMeaning(executor: Executor, list: Selected, query: Query): Promise<Arguments> {
  if (matchesNothing(query)) return byIds([]);
  const matches = await select(executor, withReach(bare(query)));
  const [only, second] = matches.queries;
  const isPlain = only && !second && !matches.keeps && !matchesNothing(only);
  return (isPlain && argumentsFor(list, only.terms)) || byIds(await executor.idsIn(matches));
}

/** What a typed read would say of these conditions once it has its answer. */
export async function reviewFilter(executor: Executor, { query }: Filter, isEmpty: boolean): Promise<void> {
  if (!query || matchesNothing(query)) return;
  const found = (await executor.backend.verification?.review(executor, query, isEmpty)) ?? [];
  const onValues = [...everyQuery(query)].flatMap(({ type, terms }) =>
    terms.flatMap((term) => valueWarnings(type, term, isEmpty)),
  );
  for (const warning of [...found, ...onValues]) executor.warn(warning);
}
