import { diffChange, type FieldChange, type Product } from 'netbox-ts/live';
import type { Row } from '../output/format.js';
import { subjectOf } from './change-subject.js';
import { type GetFlags, printPaths } from './get.js';
import type { Read } from './read.js';

const DEFAULT_LIMIT = 50;
const SHOWN = ['id', 'time', 'user_name', 'action', 'changed_object_type', 'changed_object_id'];
const SUBJECT = ['changed_object_type', 'changed_object_id'];
const TABLE = ['time', 'user', 'action', 'object'];

export interface ChangesFlags extends GetFlags {
  all?: boolean;
}

export async function changes(read: Read, words: readonly string[], flags: ChangesFlags): Promise<void> {
  const { netbox, product, output, signal } = read;
  const { type, pageSize, states } = product.changes;
  const { subject, logWords } = await subjectOf(read, words);
  const filters = await read.filters(type, logWords);
  const { all, limit = all ? Infinity : DEFAULT_LIMIT } = flags;
  const fields = output.headings.take(flags.fields);
  const ordering = output.headings.inOrdering(flags.ordering);
  // In AND, the filters may name a type or an id too.
  const question = {
    ...subject,
    filters: subject.objectType && SUBJECT.some((key) => key in filters) ? { AND: [filters] } : filters,
    ordering,
  };
  let isCut = false;

  // `iterate` would give the bare log, without the states, names and related entries that `changelogs` adds.
  async function* rowsOf(shape: { fields?: string[] }, shown = (row: Row): Row => row): AsyncGenerator<Row> {
    const options: object = { ...question, ...shape, fields: shape.fields && [...shape.fields, 'id'] };
    const seen = new Set<unknown>();
    let offset: number | null = 0;
    while (offset !== null && !isCut) {
      const isFirst: boolean = seen.size === 0;
      // Each later page starts with the last row of the one before, which shows that none has slipped between them.
      const slice: object = isFirst ? {} : { offset, limit: Math.min(limit - seen.size + 1, pageSize) };
      const page = await netbox.changelogs({ ...options, ...slice, signal });
      const rows = page.results as Row[];
      if (isFirst) read.warnOf(page);
      if (offset > 0 && !rows.some(({ id }) => seen.has(id))) {
        offset = Math.max(offset - pageSize, 0);
        continue;
      }
      const fresh = rows.filter(({ id }) => !seen.has(id));
      const room = limit - seen.size;
      isCut = fresh.length > room || (fresh.length === room && page.nextOffset !== null);
      for (const row of fresh.slice(0, room)) {
        seen.add(row.id);
        yield shown(row);
      }
      output.progress.onProgress({ rows: seen.size, total: Math.min(page.count, limit) });
      offset = page.nextOffset && page.nextOffset - 1;
    }
  }

  const usual = { fields: [...SHOWN, 'changed_object', 'object_repr', ...states] };
  const diff = states.length > 0 ? ['changes'] : [];
  if (fields) await printPaths(read, type, fields, rowsOf);
  else if (output.format === 'table') {
    const rows = rowsOf(usual, (row) => tableRow(row, product));
    await output.rows(rows, { columns: [...TABLE, ...diff], wrapped: ['object', 'changes'] });
  } else {
    const rows = rowsOf(usual, (row) => dataRow(row, product));
    await output.rows(rows, { columns: [...SHOWN, 'display', ...diff] });
  }
  if (isCut) output.say(`note: There are more than these ${limit} changes. Raise --limit, or pass --all.`);
}

function dataRow(change: Row, product: Product): Row {
  const own = Object.fromEntries(SHOWN.map((name) => [name, change[name]]));
  const action = product.standsFor(change.action as Row);
  const diff = product.changes.states.length > 0 && { changes: diffChange(change) };
  return { ...own, action, display: displayOf(change), ...diff };
}

function tableRow(change: Row, product: Product): Row {
  const action = product.standsFor(change.action as Row);
  return {
    time: String(change.time).replace(/T(\d\d:\d\d):[\d.]+/, ' $1'),
    user: change.user_name,
    action,
    object: `${change.changed_object_type} ${change.changed_object_id} ${displayOf(change) ?? ''}`.trim(),
    // A creation or a deletion changes every field.
    changes: action === 'update' && product.changes.states.length > 0 ? changesText(diffChange(change), product) : '',
  };
}

/** A deleted object is known only by the name that it had. */
function displayOf({ changed_object, object_repr }: Row): unknown {
  return (changed_object as Row | null)?.display ?? object_repr;
}

function changesText(changes: readonly FieldChange[], product: Product): string {
  const unknown = changes[0]?.unknown;
  if (unknown) return `not known: ${product.name} kept no record of the state ${unknown} it`;
  return changes
    .map(({ field, before, after }) => `${field}: ${JSON.stringify(before)} → ${JSON.stringify(after)}`)
    .join('; ');
}
