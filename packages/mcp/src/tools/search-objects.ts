import { isEmpty, pick, type Row } from '@netbox-ts/client/base/records';
import { refuse } from '@netbox-ts/shared/refuse';
import { NetBoxError, type Page, type Product } from 'netbox-ts/live';
import { names, required, text, whole } from './arguments.js';
import { columnsOf, shortRows } from './rows.js';
import { defineTool, type Tool } from './tool.js';

export function searchObjects(product: Product): Tool {
  return defineTool(product, {
    name: 'search_objects',
    description:
      'Find objects by part of a name, address, serial or description when their type is unknown. A type under failed was not searched.',
    arguments: {
      query: required(text()),
      object_types: names('Default: the common ones'),
      fields: names(`Such as id, ${product.nameField}; no paths`),
      limit: whole(1, 'For each type; default 5'),
    },
    isStructured: true,
    whenTooLarge: 'Name fewer fields or object_types, or lower limit.',
    async run({ query, object_types, fields, limit = 5 }, call) {
      const { netbox, settings, signal, messageOf } = call;
      const { search, nameField } = product;
      // A path that one type has, another lacks.
      if (fields?.some((field) => field.includes('.'))) {
        const fix = `Name plain fields, or use ${product.key}_get_objects with the text as the filter ${search.filter}.`;
        refuse('fields', 'A search takes no paths.', fix);
      }
      const { results, failures } = await netbox.search(query, {
        ...(object_types?.length && { objectTypes: object_types }),
        ...(fields?.length && { fields: [...new Set([...fields, 'id', nameField])] }),
        limit: Math.min(limit, settings.maxRestLimit || limit),
        partial: true,
        signal,
      });
      const failed = failures.map(({ objectType, error }) => [objectType, `${error.code}: ${messageOf(error)}`]);
      if (Object.keys(results).length === 0) {
        const lines = failed.map((failure) => failure.join(': '));
        throw new NetBoxError('search_failed', ['No type could be searched.', ...lines].join('\n'));
      }
      const answer: Row = failed.length > 0 ? { failed: Object.fromEntries(failed) } : {};
      const next: Row = {};
      const pages = results as Record<string, Page<Row>>;
      for (const [type, page] of Object.entries(pages)) {
        const isFurther = !object_types?.length && !search.types.includes(type);
        if (isFurther && page.results.length === 0) continue;
        const rows = page.results.map((row) => shownOf(row, isFurther, nameField, fields));
        answer[type] = rows[0] ? await shortRows(rows, await columnsOf(type, call), Boolean(fields?.length), call) : [];
        if (page.nextOffset === null) continue;
        const how = `${product.key}_get_objects with filters=${JSON.stringify({ [search.filter]: query })}, offset=${page.nextOffset}`;
        next[type] = `${page.count - page.nextOffset} more of ${page.count}: ${how}.`;
      }
      return {
        ...answer,
        ...(Object.keys(next).length > 0 && { next }),
        ...call.warningsOf(...Object.entries(pages).flatMap(([type, page]) => (type in answer ? page : []))),
      };
    },
  });
}

/** A further type is shown in short. It always says what it is, since the fields were hardly chosen with it in mind. */
function shownOf(row: Row, isFurther: boolean, nameField: string, fields: readonly string[] = []): Row {
  if (!isFurther && fields.length === 0) return row;
  const own = pick(row, (_value, key) => fields.includes(key));
  if (!isFurther) return isEmpty(own) ? { id: row.id } : own;
  return { id: row.id, ...(!Object.values(own).includes(row[nameField]) && { [nameField]: row[nameField] }), ...own };
}
