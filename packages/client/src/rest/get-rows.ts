import type { TypeModel } from '@netbox-ts/catalog';
import { NetBoxError } from '../errors/netbox-error.js';
import type { Query, RequestOptions, Transport } from '../http/types.js';
import type { Row } from './list-read.js';
import { isRow, pageOf } from './raw-page.js';

const OBJECT = 'changed_object';
const OBJECT_TYPE = 'changed_object_type';
/** Their URL is about a quarter of gunicorn's limit. */
const IDS_PER_REQUEST = 80;

/**
 * The JSON of a type's list, or of one of its rows. NetBox fails a whole page of the changelog if one changed object
 * is of a model that has no REST form. Such a page is read again in parts, and those objects are null.
 */
export async function getRows(
  transport: Transport,
  type: TypeModel,
  path: string,
  query: Query,
  options?: RequestOptions,
): Promise<unknown> {
  try {
    return await transport.get(path, query, options);
  } catch (error) {
    if (type.label !== 'core.objectchange' || !lacksSerializer(error)) throw error;
  }
  const rowsOf = (page: unknown): Row[] => pageOf(page, `${transport.baseUrl}api/${type.endpoint}/`).results;
  const answer = await transport.get(path, withoutObjects(query), options);
  for (const part of partsOfOneType(path === type.endpoint ? rowsOf(answer) : [answer].filter(isRow))) {
    const ids = part.map(({ id }) => ['id', String(id)] as const);
    const found = await transport
      .get(type.endpoint, [...ids, ['fields', `id,${OBJECT}`], ['limit', String(part.length)]], options)
      .then(rowsOf, (error): Row[] => {
        if (lacksSerializer(error)) return [];
        throw error;
      });
    for (const change of part) change[OBJECT] = found.find(({ id }) => id === change.id)?.[OBJECT] ?? null;
  }
  return answer;
}

function lacksSerializer(error: unknown): boolean {
  return error instanceof NetBoxError && isRow(error.body) && error.body.exception === 'SerializerNotFound';
}

/** The same read with each object's type in place of the object. */
function withoutObjects(query: Query): Query {
  const fields = query.find(([key]) => key === 'fields')?.[1].split(',');
  if (!fields) return [...query, ['omit', OBJECT]];
  const kept = new Set(fields.map((field) => (field === OBJECT ? OBJECT_TYPE : field)));
  return [...query.filter(([key]) => key !== 'fields'), ['fields', [...kept].join(',')]];
}

function partsOfOneType(changes: readonly Row[]): Row[][] {
  const parts: Row[][] = [];
  for (const change of changes) {
    const open = parts.find((part) => part[0]?.[OBJECT_TYPE] === change[OBJECT_TYPE] && part.length < IDS_PER_REQUEST);
    if (open) open.push(change);
    else parts.push([change]);
  }
  return parts;
}
