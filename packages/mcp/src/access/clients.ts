import { SharedLoad, within } from '@netbox-ts/client/base/shared-load';
import { LRUCache } from 'lru-cache';
import { type LiveClient, NetBoxError } from 'netbox-ts/live';
import type { Log } from '../log.js';
import type { Settings } from '../settings/settings.js';
import { wordingOf } from '../wording.js';
import type { Caller } from './caller.js';

const RETRY_REFRESH_MS = 30_000;

/** One load of the instance's schemas, which all callers share, and the callers' own clients on top of it. */
interface Generation {
  readonly root: LiveClient;
  readonly clients: LRUCache<string, LiveClient>;
  refreshAt: number;
  users: number;
}

export interface Clients {
  /** Runs `work` with a client that has the caller's rights and no other's. */
  use<T>(caller: Caller, work: (client: LiveClient) => Promise<T>): Promise<T>;
  close(): Promise<void>;
}

export function createClients(
  connect: (token: string) => Promise<LiveClient>,
  settings: Pick<Settings, 'clientCacheSize' | 'clientTtlSeconds' | 'schemaTtlSeconds' | 'timeoutSeconds' | 'product'>,
  log: Log,
): Clients {
  const { messageOf } = wordingOf(settings.product);
  const schemaTtl = settings.schemaTtlSeconds * 1000;
  let current: Generation | undefined;
  let isRefreshing = false;
  // It takes no signal: a load that outlasts its callers still serves the next ones.
  const firstLoad = new SharedLoad(async (token: string) => install(await connect(token)));

  function install(root: LiveClient): void {
    const old = current;
    const ttl = Math.ceil(settings.clientTtlSeconds * 1000);
    const clients = new LRUCache<string, LiveClient>({ max: settings.clientCacheSize, ttl });
    current = { root, clients, refreshAt: Date.now() + schemaTtl, users: 0 };
    if (old) closeIfDone(old);
    log('info', old ? 'Refreshed the schema' : 'Loaded the schema');
  }

  function closeIfDone(generation: Generation): void {
    if (generation !== current && generation.users === 0) generation.root.close().catch(() => {});
  }

  async function waitForSchema(caller: Caller): Promise<void> {
    const timeout = Math.ceil(settings.timeoutSeconds * 1000);
    if (await within(timeout, firstLoad.get(caller.token(), undefined, timeout))) return;
    throw new NetBoxError('timeout', "The server's schema is still loading. Try again shortly.");
  }

  function refreshIfOld(generation: Generation, caller: Caller): void {
    if (isRefreshing || Date.now() < generation.refreshAt) return;
    isRefreshing = true;
    connect(caller.token())
      .then(install, (error: unknown) => {
        generation.refreshAt = Date.now() + Math.min(schemaTtl, RETRY_REFRESH_MS);
        log('warning', 'Could not refresh the schema; the old one stays in use', { error: messageOf(error) });
      })
      .finally(() => {
        isRefreshing = false;
      });
  }

  return {
    async use(caller, work) {
      if (!current) await waitForSchema(caller);
      const generation = current as Generation;
      refreshIfOld(generation, caller);
      let client = generation.clients.get(caller.id);
      if (client === undefined) {
        client = generation.root.withToken(caller.token());
        generation.clients.set(caller.id, client);
      }
      generation.users += 1;
      try {
        return await work(client);
      } finally {
        generation.users -= 1;
        closeIfDone(generation);
      }
    },
    async close() {
      await current?.root.close();
    },
  };
}
