import type { Model, TypeModel } from '@netbox-ts/catalog';
import { NetBoxError, type NetBoxErrorCode } from '../../base/netbox-error.js';
import type { Row } from '../../base/records.js';
import type { Executor } from '../../engine/backend.js';
import { typeIn } from '../../query/names.js';
import { type Query, queryOf, rawTerm } from '../../query/query.js';

/** Filters that the client writes itself. A list means any of its values, and `undefined` means no condition. */
export type Where = Readonly<Record<string, unknown>>;

/** A query for the rows that a figure or a check rests on. */
export function sideQuery(model: Model, label: string, where: Where, fields: readonly string[]): Query {
  const type = typeIn(model, label);
  // A filter that takes names too is given ids where the values are UUIDs.
  const found = (key: string, [value]: unknown[]): TypeModel | undefined => {
    const { kind, target } = type.filters.get(key) ?? {};
    const isId = kind === 'id' || /^[\da-f-]{36}$/.test(String(value));
    return isId && target ? model.type(target.type) : undefined;
  };
  const terms = Object.entries(where)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) =>
      Array.isArray(value)
        ? { ...rawTerm(key, value, 'any'), foundIn: value.includes('null') ? undefined : found(key, value) }
        : rawTerm(key, [value]),
    );
  return queryOf(type, { terms, fields });
}

/** What a side read takes: an executor, and any type of the server's model. */
export interface Asker<E extends Executor = Executor> {
  readonly executor: E;
  readonly type: TypeModel;
}

export function readSide(asker: Asker, label: string, where: Where, fields: readonly string[]): Promise<Row[]> {
  return asker.executor.all(sideQuery(asker.type.model, label, where, fields));
}

/** For a side read whose failure tells nothing, and must not fail the call. Without `codes`, that is any failure. */
export function orIfFails<T, U>(work: Promise<T>, fallback: U, codes?: readonly NetBoxErrorCode[]): Promise<T | U> {
  return work.catch((error) => {
    if (error instanceof NetBoxError && (codes?.includes(error.code) ?? true)) return fallback;
    throw error;
  });
}
