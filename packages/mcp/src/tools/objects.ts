import { pick, type Row, withoutEmpty } from '@netbox-ts/client/base/records';
import { refuse } from '@netbox-ts/shared/refuse';
import type { Page, Product } from 'netbox-ts/live';
import { commaNames, flag, id, names, object, required, text, whole } from './arguments.js';
import { liftOptions } from './lift-options.js';
import { readPages } from './paging.js';
import { readerFor } from './rows.js';
import { defineTool, type Tool, type ToolCall } from './tool.js';

const BRIEF = flag('Only what identifies an object');
const FEWER_ROWS = 'Name fewer fields, lower limit and go on with offset, or add filters.';

export function getObjects(product: Product): Tool {
  return defineTool(product, {
    name: 'get_objects',
    description:
      'List or count objects, across relations, in one call. count is the total. A wrong call is refused with the form that works, so just try.',
    arguments: {
      object_type: required(text(product.hints.types)),
      filters: object(product.hints.filters),
      fields: names(product.hints.fields),
      brief: BRIEF,
      limit: whole(1, 'Default 5; raise it to list all'),
      offset: whole(0),
      ordering: commaNames(product.hints.ordering),
    },
    isStructured: true,
    whenTooLarge: FEWER_ROWS,
    before: liftOptions,
    run: ({ object_type, limit = 5, ...rest }, call) =>
      readList(object_type, { ...rest, limit }, call, (options) => call.netbox.getObjects(object_type, options)),
  });
}

export function getObjectById(product: Product): Tool {
  return defineTool(product, {
    name: 'get_object_by_id',
    description: `Read one object by its ${product.ids.are} id.`,
    arguments: {
      object_type: required(text()),
      object_id: required(id(product)),
      fields: names(`As in ${product.key}_get_objects`),
      brief: BRIEF,
    },
    isStructured: true,
    whenTooLarge: 'Name only the fields that you need.',
    async run({ object_type, object_id, fields, brief }, call) {
      const { options, present } = await readerFor(object_type, fields, brief, call);
      const shown = await present([
        await call.netbox.getById(object_type, object_id, { ...options, signal: call.signal }),
      ]);
      return { ...shown.rows[0], ...call.warningsOf(shown) };
    },
  });
}

export function getChangelogs(product: Product): Tool {
  return defineTool(product, {
    name: 'get_changelogs',
    description: `Who changed what and when, newest first. To count changes, group ${product.changes.type}.`,
    arguments: {
      filters: object(product.hints.changeFilters),
      object_type: text('Only changes to this type'),
      object_id: id(product, 'Needs object_type'),
      limit: whole(1, 'Default 20'),
      offset: whole(0),
      fields: names(product.hints.changeFields),
      brief: BRIEF,
      ordering: commaNames(product.hints.changeOrdering),
      ...((product.changes.hasCursor && {
        cursor: text('"now", or the last one given: then only newer changes, oldest first'),
      }) as { cursor: ReturnType<typeof text> }),
    },
    isStructured: true,
    whenTooLarge: FEWER_ROWS,
    before: liftOptions,
    run({ object_type, object_id, limit = 20, cursor, ...rest }, call) {
      if (cursor !== undefined) return readFeed(cursor, { object_type, object_id, limit, ...rest }, call);
      const subject = pick({ objectType: object_type, objectId: object_id }, (value) => value !== undefined);
      async function read(options: { fields?: string[] }) {
        const page = await call.netbox.changelogs({
          ...options,
          fields: product.changes.needs(options.fields),
          ...subject,
        });
        return { ...page, results: (page.results as Row[]).map(product.changes.named) };
      }
      return readList(product.changes.type, { ...rest, limit }, call, read);
    },
  });
}

/** The changes since a cursor. It stands for a place in the whole log, so only a type can narrow them. */
async function readFeed(
  cursor: string,
  given: ListArguments & { object_type: string | undefined; object_id: unknown },
  call: ToolCall,
): Promise<Row> {
  const { object_type, fields, brief, limit, ...others } = given;
  const [stray] = Object.keys(withoutEmpty(pick(others, Boolean)));
  if (stray) refuse(stray, 'It cannot stand beside cursor.', 'Give only object_type, fields and limit with it.');
  const { netbox, product, settings, signal } = call;
  const reader = await readerFor(product.changes.type, fields, brief, call);
  const {
    changes,
    hasMore,
    warnings,
    cursor: next,
  } = await netbox.changes({
    cursor: cursor === 'now' ? undefined : cursor,
    ...(object_type && { objectType: object_type }),
    ...(pick(reader.options, (_, key) => key === 'include' || key === 'brief') as object),
    fields: product.changes.needs((reader.options as { fields?: string[] }).fields),
    limit: Math.min(limit, settings.maxRestLimit || Infinity),
    signal,
  });
  call.meter.add(changes.length);
  const shown = await reader.present((changes as Row[]).map(product.changes.named));
  const more = hasMore ? 'There are more: repeat with this cursor.' : null;
  return { cursor: next, next: more, ...call.warningsOf({ warnings }, shown), results: shown.rows };
}

interface ListArguments {
  filters: Row | undefined;
  fields: string[] | undefined;
  brief: boolean | undefined;
  ordering: string[] | undefined;
  offset: number | undefined;
  limit: number;
}

/** The answer of a tool that lists objects. `read` is the client's method for one page. */
async function readList(
  objectType: string,
  { filters, fields, brief, ordering, limit, offset = 0 }: ListArguments,
  call: ToolCall,
  read: (options: object) => Promise<Page<unknown>>,
): Promise<Row> {
  const reader = await readerFor(objectType, fields, brief, call);
  // A page carries its own warnings.
  const { onWarning: _, ...shape } = reader.options;
  const options = { filters, ...shape, ...(ordering?.length && { ordering }), signal: call.signal };
  async function readPage(window: object): Promise<Page<Row>> {
    const page = await read({ ...options, ...window });
    call.meter.add(page.results.length);
    return { ...page, results: (await reader.present(page.results)).rows };
  }
  const { results, ...answer } = await readPages(readPage, { limit, offset }, call.settings);
  // What none of the rows has is known only after the last page.
  const own = [...(await reader.present([])).warnings, ...quotedListWarnings(filters)];
  return { ...answer, ...call.warningsOf({ warnings: [...((answer.warnings as string[]) ?? []), ...own] }), results };
}

/**
 * Warns of each filter value that is a JSON list inside a string. A text filter takes it as one name, which matches
 * nothing without an error. It is not unpacked, since a name may really be written so.
 */
function quotedListWarnings(filters: Readonly<Row> = {}): string[] {
  const note = 'The value was matched as one text, brackets and all. For several values give a JSON list.';
  return Object.entries(filters)
    .filter(([, value]) => typeof value === 'string' && /^\[\s*(["']).*\1\s*\]$/s.test(value.trim()))
    .map(([key]) => `${key}: ${note}`);
}
