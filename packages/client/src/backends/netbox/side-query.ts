import type { TypeModel } from '@netbox-ts/catalog';
import type { Row } from '../../base/records.js';
import type { Executor } from './session.js';

export { orIfFails, readSide, sideQuery, type Where } from '../common/side-query.js';

/** What a side read takes: an executor, and any type of the server's model. */
export interface Asker {
  readonly executor: Executor;
  readonly type: TypeModel;
}

/** The id of a nested object, or null where the relation is unset. */
export function idOf(nested: unknown): number | null {
  return ((nested as Row | null | undefined)?.id as number | undefined) ?? null;
}

/** The value of a choice field. */
export function choiceOf(choice: unknown): unknown {
  return (choice as Row | null | undefined)?.value;
}
