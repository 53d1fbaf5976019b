import type { TypeModel } from '@netbox-ts/catalog';
import type { Row } from '../../../base/records.js';
import { queryOf, rawTerm, type Term } from '../../../query/query.js';
import { isUuid } from '../ids.js';
import type { Executor } from '../session.js';

/** A reference takes ids too. These are its other values. */
export function namesIn({ values }: Term): string[] {
  return values.filter((value) => value !== 'null' && !isUuid(value));
}

/** The first rows whose filter `key` has any of the values, with `field` alone. */
export async function rowsWith(
  executor: Executor,
  type: TypeModel,
  [key, values]: [key: string, values: readonly string[]],
  field: string,
  limit: number,
): Promise<Row[]> {
  return (await executor.page(queryOf(type, { terms: [rawTerm(key, values, 'any')], fields: [field] }), { limit }))
    .rows;
}
