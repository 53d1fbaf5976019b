import { NetBoxError } from '../../../base/netbox-error.js';
import { isRecord, type Row } from '../../../base/records.js';
import { readList } from '../../../http/lists.js';
import type { UrlParameters } from '../../../http/types.js';
import { queryOf } from '../../../query/query.js';
import type { Target } from '../session.js';
import { sideQuery, type Where } from '../side-query.js';

export function fetchRelated(target: Target, parameters: UrlParameters = []): Promise<unknown> {
  const {
    backend: { transport },
    signal,
  } = target.executor;
  return transport.get(pathOf(target), parameters, { signal });
}

/** Every page of a paged related read; `first` is its first page, if that has been fetched. */
export function fetchWhole(target: Target, parameters: UrlParameters, first?: unknown): Promise<Row[]> {
  const {
    backend: { transport },
    signal,
  } = target.executor;
  return readList(transport, pathOf(target), parameters, { signal, first });
}

/** Some fields of the object that the read is below. */
export function fetchParent({ executor, type, id }: Target, fields: readonly string[]): Promise<Row> {
  return executor.source.byId(queryOf(type, { fields }), id);
}

/** Every row of another list that the answer is checked against. */
export function readSide(target: Target, label: string, where: Where, fields: readonly string[]): Promise<Row[]> {
  return target.executor.all(sideQuery(target.type.model, label, where, fields));
}

export function rowsOf(target: Target, answer: unknown): Row[] {
  if (!Array.isArray(answer) || !answer.every(isRecord)) throw unexpected(target);
  return answer;
}

export function unexpected(target: Target): NetBoxError {
  const url = `${target.executor.backend.transport.baseUrl}api/${pathOf(target)}/`;
  return new NetBoxError('invalid_response', `GET ${url} was answered with JSON of an unknown shape.`);
}

function pathOf({ type, id, action }: Target): string {
  return `${type.endpoint}/${id}/${action}`;
}
