import type { Model, TypeModel } from '@netbox-ts/catalog';
import { NetBoxError } from '../../errors/netbox-error.js';
import type { Query, Transport } from '../../http/types.js';
import type { Row } from '../list-read.js';
import { isRow, pageOf } from '../raw-page.js';

/** A related read that passed every check. */
export interface Target {
  readonly transport: Transport;
  readonly model: Model;
  readonly serverVersion: string;
  readonly type: TypeModel;
  readonly id: string;
  readonly action: string;
  readonly signal: AbortSignal | undefined;
}

const PAGE_SIZE = '1000';

export function fetchRelated({ transport, type, id, action, signal }: Target, query: Query = []): Promise<unknown> {
  return transport.get(`${type.endpoint}/${id}/${action}`, query, { signal });
}

/** Some fields of the object that the read is below. */
export async function fetchParent(target: Target, fields: readonly string[]): Promise<Row> {
  const { transport, type, id, signal } = target;
  const parent = await transport.get(`${type.endpoint}/${id}`, [['fields', fields.join(',')]], { signal });
  if (!isRow(parent)) throw unexpected(target);
  return parent;
}

export function rowsOf(target: Target, answer: unknown): Row[] {
  if (!Array.isArray(answer) || !answer.every(isRow)) throw unexpected(target);
  return answer;
}

/** Every page of a paged related read; `first` is its first page, if that has been fetched. */
export async function fetchWhole(target: Target, query: Query, first?: unknown): Promise<Row[]> {
  const pageAt = (offset: number): Promise<unknown> =>
    fetchRelated(target, [...query, ['limit', PAGE_SIZE], ['offset', String(offset)]]);
  let page = pageOf(first ?? (await pageAt(0)), urlOf(target));
  const { count } = page;
  let rows = page.results;
  while (page.hasNext && page.results.length > 0 && page.count === count && rows.length < (count ?? 0)) {
    page = pageOf(await pageAt(rows.length), urlOf(target));
    rows = rows.concat(page.results);
  }
  if (page.count !== count || rows.length !== count) {
    throw new NetBoxError('inconsistent_read', `${urlOf(target)} changed between two pages. Read again.`);
  }
  return rows;
}

export function unexpected(target: Target): NetBoxError {
  return new NetBoxError('invalid_response', `GET ${urlOf(target)} was answered with JSON of an unknown shape.`);
}

function urlOf({ transport, type, id, action }: Target): string {
  return `${transport.baseUrl}api/${type.endpoint}/${id}/${action}/`;
}
