import { flatGroup, givesIds, groupOrdering } from '@netbox-ts/shared/figures';
import { withKeyNames } from '@netbox-ts/shared/names';
import { refuse } from '@netbox-ts/shared/refuse';
import { parseObject } from '../arguments/json.js';
import type { Row } from '../output/format.js';
import { counted } from '../output/text.js';
import { printSteps } from './get.js';
import type { Read } from './read.js';

const FIGURES = ['sum', 'avg', 'min', 'max', 'countDistinct', 'list'] as const;
/** The flags that choose among groups. */
const PAGE_FLAGS = { limit: '--limit', offset: '--offset', minCount: '--min-count', ordering: '--sort' } as const;

export interface CountFlags extends Partial<Record<(typeof FIGURES)[number] | 'by' | 'counts' | 'ordering', string[]>> {
  minCount?: number;
  limit?: number;
  offset?: number;
  explain?: boolean;
}

export async function count(read: Read, type: string, words: readonly string[], flags: CountFlags): Promise<void> {
  const { netbox, output, signal } = read;
  const { minCount, limit, offset = 0 } = flags;
  const by = output.headings.take(flags.by);
  for (const [option, flag] of Object.entries(PAGE_FLAGS))
    if (!by && option in flags) refuse(flag, 'It chooses among groups.', 'Add --by, or leave it out.');
  const filters = await read.filters(type, words);
  const counts = flags.counts && (await namedConditions(read, type, flags.counts));
  const figures = FIGURES.map((figure) => [figure, output.headings.take(flags[figure], `${figure}.`)] as const);
  const figureColumns = [['counts', Object.keys(counts ?? {})] as const, ...figures].flatMap(([figure, paths = []]) =>
    paths.map((path) => `${figure}.${path}`),
  );
  const isPlain = !by && figureColumns.length === 0;
  // The compiler cannot check paths that come from a shell. The client checks them when it runs.
  const question: object = { filters, by, counts, ...Object.fromEntries(figures) };
  if (flags.explain) {
    return isPlain
      ? printSteps(read, type, { filters, fields: ['id'] }, ['Ask only for the number of those rows.'])
      : printSteps(read, type, question);
  }
  if (isPlain) return output.value(await netbox.count(type, { filters, signal, onWarning: read.warn }));

  const ordering = groupOrdering(output.headings.inOrdering(flags.ordering), by);
  const page = { minCount, ordering, limit, offset };
  const answer = await netbox.groupBy(type, { ...question, ...page, signal, onProgress: output.progress.onProgress });
  read.warnOf(answer);
  const hasIds = await printGroups(read, type, by ?? [], figureColumns, answer.groups.map(flatGroup));
  const { groups, groupCount, tied } = answer;
  if (groupCount > offset + groups.length) {
    const which = ordering || offset > 0 ? '' : 'the largest ';
    const ties = tied > 0 ? ` The last one shown ties with ${tied} more.` : '';
    output.say(`note: These are ${which}${groups.length} of ${counted(groupCount, 'group')}.${ties}`);
  }
  if (by && hasIds) await noteIds(read, type, by);
}

/** Reads `--counts`: `name:key=value`, where the same name adds a condition; a bare `key=value`; or JSON by name. */
async function namedConditions(read: Read, type: string, flags: readonly string[]): Promise<Row> {
  const wordsByName = new Map<string, string[]>();
  const fromJson: [string, unknown][] = [];
  for (const text of flags) {
    const [, name = text, word = text] = /^([^=:]+):(.+)$/s.exec(text) ?? [];
    if (text.trimStart().startsWith('{'))
      fromJson.push(...Object.entries(parseObject('--counts', text, '{"new": {"id__gt": 9}}')));
    else wordsByName.set(name, [...(wordsByName.get(name) ?? []), word]);
  }
  const fromWords = [...wordsByName].map(async ([name, words]) => [name, await read.conditions(type, words)] as const);
  const pairs = [...(await Promise.all(fromWords)), ...fromJson];
  const twice = pairs.find(([name], at) => pairs.findIndex(([other]) => other === name) < at);
  if (twice) refuse('--counts', `Two conditions are named ${twice[0]}.`, 'Give each its own name.');
  return Object.fromEntries(pairs);
}

/** Says whether a table may show ids in place of names. */
async function printGroups(
  { netbox, names, output, signal }: Read,
  type: string,
  by: readonly string[],
  figures: readonly string[],
  rows: readonly Row[],
): Promise<boolean> {
  const named = names && (await withKeyNames(names, netbox, { type, by, signal }, rows));
  const isTable = output.format === 'table';
  const keys = by.flatMap((path) => (isTable ? path : [path, named?.keys.get(path) ?? []].flat()));
  const means = figures.filter((key) => key.startsWith('avg.'));
  // A table has room only for the name, or for the id where there is none.
  const inTable = (row: Row): Row => ({
    ...row,
    ...Object.fromEntries(means.map((key) => [key, row[key] && shortMean(Number(row[key]))])),
    ...Object.fromEntries([...(named?.keys ?? [])].map(([path, key]) => [path, row[key] ?? row[path]])),
  });
  const shown = named?.rows ?? rows;
  const largest = rows.reduce((most, { count }) => Math.max(most, Number(count)), 1);
  const bar = by.length > 0 ? (row: Row) => Number(row.count) / largest : undefined;
  await output.rows(isTable ? shown.map(inTable) : shown, {
    columns: [...new Set([...keys, 'count', ...figures])],
    bar,
  });
  return isTable && !named;
}

function shortMean(mean: number): number {
  return Number(Math.abs(mean) < 1 ? mean.toPrecision(2) : mean.toFixed(2));
}

async function noteIds({ netbox, output, signal }: Read, type: string, by: readonly string[]): Promise<void> {
  const relation = (await netbox.columns(type, by, { signal })).columns.find(givesIds);
  if (relation) output.say(`note: ${relation.name} is an id. For names, use --by ${relation.name}.display.`);
}
