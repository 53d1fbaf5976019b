import type { TypeModel } from '@netbox-ts/catalog';
import type { RowMapping } from '@netbox-ts/catalog/graphql-rows';
import { NetBoxError } from '../../../../base/netbox-error.js';
import type { Row } from '../../../../base/records.js';
import type { Transport } from '../../../../http/types.js';
import { PAGE_SIZE } from '../../../../plan/costs.js';
import { splitQuery } from '../../../../plan/split.js';
import { changed, type Query, queryOf, rawTerm } from '../../../../query/query.js';
import { ABILITIES } from '../../ids.js';
import type { RestSource } from '../../rest/source.js';

/** What one whole read by GraphQL works with. */
export interface Read {
  readonly transport: Transport;
  readonly mapping: RowMapping;
  /** `keys` are the filters that will be spelt with it. */
  mappingOf(other: TypeModel, keys?: readonly string[]): Promise<RowMapping | undefined>;
  /** For the side reads that GraphQL's rows need. */
  readonly rest: RestSource;
  /** The first rows of the first query as REST gave them, at least one, and that query's count. */
  readonly sample: { readonly rows: readonly Row[]; readonly count: number };
  /** The caller does not keep the rows, so the read must not hold them all either. */
  readonly streams: boolean;
}

/** What each way to find a read's rows is given. */
export interface Work {
  readonly parts: readonly Query[];
  /** The first part is read from this id on, and the others whole. */
  readonly after: number;
  readonly selection: string;
  /** Makes REST's rows of a batch of GraphQL's, which are in the order of ids and matched `filter`. */
  finish(rows: RawRow[], filter: Filter | undefined, signal: AbortSignal): Promise<Row[]>;
  readonly signal: AbortSignal;
}

/** A value of a list's `filters` argument. */
export type Filter = Readonly<Record<string, unknown>>;

/** Some rows of one part, and REST's count of that part where it was asked for. */
export interface PartDelivery {
  readonly rows: Row[];
  readonly part: number;
  readonly count: number | undefined;
}

/** A row as GraphQL sent it, but with its id as a number. */
export type RawRow = Row & { id: number };

/** Ends the read by GraphQL. Callers never see this error, since REST takes over. */
export function doubt(reason: string): NetBoxError {
  return new NetBoxError('inconsistent_read', reason);
}

/** These fields of the rows with these ids, by REST. */
export async function rowsByRest(
  rest: RestSource,
  type: TypeModel,
  ids: readonly (string | number)[],
  fields: string[],
  signal: AbortSignal | undefined,
): Promise<Row[]> {
  if (ids.length === 0) return [];
  const query = queryOf(type, { terms: [rawTerm('id', ids, 'any')], fields });
  const parts = splitQuery(query, rest.room(query), ABILITIES.compareIds);
  const found: Row[] = [];
  for await (const { rows } of rest.rows(parts, PAGE_SIZE, signal)) found.push(...rows);
  return found;
}

export async function countByRest(rest: RestSource, query: Query, signal: AbortSignal | undefined): Promise<number> {
  return (await rest.page(changed(query, { fields: ['id'] }), { limit: 1 }, signal)).count;
}
