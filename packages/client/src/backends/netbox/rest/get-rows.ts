import type { FragileField, TypeModel } from '@netbox-ts/catalog';
import { NetBoxError } from '../../../base/netbox-error.js';
import { isRecord, type Row } from '../../../base/records.js';
import { pageOf } from '../../../http/lists.js';
import type { Transport, UrlParameters } from '../../../http/types.js';

/** Their URL is about a quarter of gunicorn's limit. */
const IDS_PER_REQUEST = 80;

/**
 * The JSON of a type's list, or of one of its rows. Where one row's value in a fragile field crashes the whole page,
 * the page is read without that field, and the field is then read in parts. It is null in the parts that crash.
 */
export async function getRows(
  transport: Transport,
  type: TypeModel,
  path: string,
  parameters: UrlParameters,
  signal: AbortSignal | undefined,
): Promise<unknown> {
  const { fragile, endpoint } = type;
  const isCrash = (error: unknown): boolean =>
    error instanceof NetBoxError && isRecord(error.body) && error.body.exception === fragile?.exception;
  try {
    return await transport.get(path, parameters, { signal });
  } catch (error) {
    if (!fragile || !isCrash(error)) throw error;
  }
  const { field, partsBy } = fragile;
  const rowsOf = (page: unknown): Row[] => pageOf(page, transport, endpoint).rows;
  const answer = await transport.get(path, withoutField(type, parameters, fragile), { signal });
  for (const part of partsOf(path === endpoint ? rowsOf(answer) : [answer].filter(isRecord), partsBy)) {
    const ids = part.map(({ id }) => ['id', String(id)] as const);
    const found = await transport
      .get(endpoint, [...ids, ['fields', `id,${field}`], ['limit', String(part.length)]], { signal })
      .then(rowsOf, (error): Row[] => {
        if (isCrash(error)) return [];
        throw error;
      });
    for (const row of part) row[field] = found.find(({ id }) => id === row.id)?.[field] ?? null;
  }
  return answer;
}

/** It names the other fields, because NetBox knows `omit` only from 4.5.2. */
function withoutField(type: TypeModel, parameters: UrlParameters, { field, partsBy }: FragileField): UrlParameters {
  const fields = parameters.find(([key]) => key === 'fields')?.[1].split(',') ?? [...type.fields.keys()];
  const kept = new Set(fields.map((name) => (name === field ? partsBy : name)));
  return [...parameters.filter(([key]) => key !== 'fields'), ['fields', [...kept].join(',')]];
}

function partsOf(rows: readonly Row[], key: string): Row[][] {
  const parts: Row[][] = [];
  for (const row of rows) {
    const open = parts.find((part) => part[0]?.[key] === row[key] && part.length < IDS_PER_REQUEST);
    if (open) open.push(row);
    else parts.push([row]);
  }
  return parts;
}
