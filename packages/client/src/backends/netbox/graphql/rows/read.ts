import type { RowMapping } from '@netbox-ts/catalog/graphql-rows';
import { NetBoxError } from '../../../../base/netbox-error.js';
import type { Row } from '../../../../base/records.js';
import type { Transport } from '../../../../http/types.js';
import type { Query } from '../../../../query/query.js';

/** The side reads that GraphQL's rows need, which go by REST. */
export interface RestReads {
  all(query: Query, signal: AbortSignal): Promise<Row[]>;
  count(query: Query, signal: AbortSignal): Promise<number>;
}

/** What one whole read by GraphQL works with. */
export interface Read {
  readonly transport: Transport;
  readonly mapping: RowMapping;
  readonly rest: RestReads;
  /** The first rows of the first query as REST gave them, at least one, and that query's count. */
  readonly sample: { readonly rows: readonly Row[]; readonly count: number };
  /** The caller does not keep the rows, so the read must not hold them all either. */
  readonly streams: boolean;
  /** The most rows that may be asked for as one list, on a release without a cursor. */
  readonly mostHeld: number;
}

/** A row as GraphQL sent it, but with its id as a number. */
export type RawRow = Row & { id: number };

/** Ends the read by GraphQL. Callers never see this error, since REST takes over. */
export function doubt(reason: string): NetBoxError {
  return new NetBoxError('inconsistent_read', reason);
}
