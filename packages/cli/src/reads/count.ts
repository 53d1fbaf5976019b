import { withKeyNames } from '@netbox-ts/shared/names';
import { refuse } from '@netbox-ts/shared/refuse';
import type { Row } from '../output/format.js';
import { counted } from '../output/text.js';
import { printSteps } from './get.js';
import type { Read } from './read.js';

const FIGURES = ['sum', 'min', 'max'] as const;

type Figure = (typeof FIGURES)[number];
type Group = { key: Row; count: number } & Partial<Record<Figure, Row>>;

export interface CountFlags extends Partial<Record<Figure | 'by', string[]>> {
  minCount?: number;
  limit?: number;
  explain?: boolean;
}

export async function count(read: Read, type: string, words: readonly string[], flags: CountFlags): Promise<void> {
  const { netbox, output, signal } = read;
  const { by, sum, min, max, minCount, limit } = flags;
  if (!by && (limit || minCount))
    refuse(limit ? '--limit' : '--min-count', 'It chooses among groups.', 'Add --by, or leave it out.');
  const filters = await read.filters(type, words);
  const isPlain = !by && !sum && !min && !max;
  if (flags.explain) {
    return isPlain
      ? printSteps(read, type, { filters, fields: ['id'] }, ['Ask only for the number of those rows.'])
      : printSteps(read, type, { filters, by, sum, min, max });
  }
  if (isPlain) return output.value(await netbox.count(type, { filters, signal, onWarning: read.warn }));

  // The compiler cannot check paths that come from a shell. The client checks them when it runs.
  const asked: object = { filters, by, sum, min, max, minCount, limit };
  const answer = await netbox.groupBy(type, { ...asked, signal, onProgress: output.progress.onProgress });
  read.warnOf(answer);
  // A total over no rows is still an answer.
  const groups: Group[] = by || answer.groups.length > 0 ? answer.groups : [{ key: {}, count: 0 }];
  const figures = FIGURES.flatMap((figure) => (flags[figure] ?? []).map((path) => [figure, path] as const));
  const rows = groups.map((group) => ({
    ...group.key,
    count: group.count,
    ...Object.fromEntries(figures.map(([figure, path]) => [`${figure}.${path}`, group[figure]?.[path] ?? null])),
  }));
  const named = read.names && by && (await withKeyNames(read.names, netbox, { type, by, signal }, rows));
  const isTable = output.format === 'table';
  const keys = (by ?? []).flatMap((path) => (isTable ? path : [path, named?.keys.get(path) ?? []].flat()));
  // A table has room only for the name, or for the id where there is none.
  const inTable = (row: Row): Row => ({
    ...row,
    ...Object.fromEntries([...(named?.keys ?? [])].map(([path, key]) => [path, row[key] ?? row[path]])),
  });
  const shown = named?.rows ?? rows;
  const columns = [...new Set([...keys, 'count', ...figures.map((figure) => figure.join('.'))])];
  const bar = by && ((row: Row) => Number(row.count) / (groups[0]?.count ?? 1));
  await output.rows(isTable ? shown.map(inTable) : shown, { columns, bar });
  if (answer.groupCount > groups.length)
    output.say(`note: These are the largest ${groups.length} of ${counted(answer.groupCount, 'group')}.`);
  if (by && isTable && !named) await noteIds(read, type, by);
}

async function noteIds({ netbox, output, signal }: Read, type: string, by: readonly string[]): Promise<void> {
  const relation = (await netbox.columns(type, by, { signal })).columns.find(({ isRelation }) => isRelation);
  if (relation) output.say(`note: ${relation.name} is an id. For names, use --by ${relation.name}.display.`);
}
