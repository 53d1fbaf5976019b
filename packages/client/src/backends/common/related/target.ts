import { NetBoxError } from '../../../base/netbox-error.js';
import { isRecord, type Row } from '../../../base/records.js';
import type { Backend, Executor } from '../../../engine/backend.js';
import { readList } from '../../../http/lists.js';
import type { Transport, UrlParameters } from '../../../http/types.js';
import { queryOf } from '../../../query/query.js';
import type { Asker } from '../side-query.js';
import { firstBlocks } from './blocks.js';

/** A related read that passed every check. */
export interface Target extends Asker<Executor<Backend & { readonly transport: Transport }>> {
  readonly id: string;
  readonly action: string;
  readonly prefixLength?: number | undefined;
}

export function fetchRelated(target: Target, parameters: UrlParameters = []): Promise<unknown> {
  const { backend, signal } = target.executor;
  return backend.transport.get(pathOf(target), parameters, { signal });
}

/** Both products send every free block of a prefix, whatever the limit. */
export async function fetchFreeBlocks(target: Target, limit: number): Promise<{ results: Row[]; truncated: boolean }> {
  return firstBlocks(rowsOf(target, await fetchRelated(target)), target.prefixLength, limit);
}

/** Every page of a paged related read; `first` is its first page, if that has been fetched. */
export function fetchWhole(target: Target, parameters: UrlParameters, first?: unknown): Promise<Row[]> {
  const { backend, signal } = target.executor;
  return readList(backend.transport, pathOf(target), parameters, { signal, first });
}

/** Some fields of the object that the read is below. */
export function fetchParent({ executor, type, id }: Target, fields: readonly string[]): Promise<Row> {
  return executor.source.byId(queryOf(type, { fields }), id);
}

/** A read that needs no care of its own, such as one that a plugin adds. */
export async function readOther(target: Target): Promise<{ results: unknown[]; warnings?: string[] }> {
  const answer = await fetchRelated(target, [['limit', '1000']]);
  if (isRecord(answer) && 'results' in answer && 'next' in answer)
    return { results: await fetchWhole(target, [], answer) };
  if (!Array.isArray(answer)) return { results: [answer] };
  return { results: answer, warnings: [`${target.action} gives no count, so a cut in this list would not show.`] };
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
