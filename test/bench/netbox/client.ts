import { connect, type LiveClient } from 'netbox-ts/live';
import type { BenchNetBox } from './open.js';

const clients = new WeakMap<BenchNetBox, Promise<LiveClient>>();

/** A client with the default options, whose schemas are loaded. */
export function warmClient(netbox: BenchNetBox): Promise<LiveClient> {
  const client = clients.get(netbox) ?? connect({ url: netbox.url, token: netbox.token });
  clients.set(netbox, client);
  return client;
}

/** A fast read of the wrong rows must not count. */
export function expectRows(rows: readonly { id?: unknown }[], expected: number): void {
  const distinct = new Set(rows.map(({ id }) => id)).size;
  if (rows.length !== expected || distinct !== expected) {
    throw new Error(`Read ${rows.length} rows, ${distinct} of them distinct, instead of ${expected}.`);
  }
}
