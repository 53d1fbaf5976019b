import { NetBoxError } from '../../../base/netbox-error.js';
import { isRecord, type Row } from '../../../base/records.js';
import type { WatchState } from '../../../methods/types/watch.js';

/** Saved state is stored data, so every released format must keep opening. */
const FORMAT = 1;

/** Whose watch it is, as digests. */
export interface Identity {
  readonly server: string;
  readonly query: string;
  /** Of the token, and of its user where the server tells who that is. One in common is enough. */
  readonly users: readonly string[];
}

/** What a watch knows after a read. */
export interface Saved {
  /** Each has its id, whether or not the caller asked for it. */
  readonly rows: readonly Row[];
  /** The time at which the last whole read began. */
  readonly wholeAt: number;
  /** The back end's own record of the moment before the last read. */
  readonly mark: unknown;
}

export function stateOf(identity: Identity, { rows, wholeAt, mark }: Saved): WatchState {
  return { format: FORMAT, ...structuredClone({ ...identity, wholeAt, mark: mark ?? null }), rows };
}

export function savedIn(state: unknown, own: Identity): Saved {
  const { format, server, query, users, rows, wholeAt, mark } = isRecord(state) ? state : ({} as Row);
  const areRows = Array.isArray(rows) && rows.every((row) => isRecord(row) && /^(string|number)$/.test(typeof row.id));
  if (typeof format === 'number' && format > FORMAT)
    throw refusal(`It has format ${format}, which a later netbox-ts wrote.`);
  if (format !== FORMAT || !areRows || !Array.isArray(users) || typeof wholeAt !== 'number')
    throw refusal('It is not the saved state of a watch, or not all of it.');
  if (server !== own.server) throw refusal('It was saved from another server or branch.');
  if (query !== own.query) throw refusal('It was saved from another query.');
  if (!users.some((user) => own.users.includes(user)))
    throw refusal('It was saved by another user, or with another token whose user the server does not tell.');
  return { rows, wholeAt, mark: structuredClone(mark) };
}

function refusal(reason: string): NetBoxError {
  const fix = 'Give the state that this watch saved, or start without one.';
  return new NetBoxError('refused', 'This watch was refused.', { issues: [{ key: 'state', reason, fix }] });
}
