import { LRUCache } from 'lru-cache';
import type { LiveClient } from 'netbox-ts/live';
import type { Log } from '../log.js';
import type { Settings } from '../settings/settings.js';
import { messageOf } from '../wording.js';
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
  settings: Pick<Settings, 'clientCacheSize' | 'clientTtlSeconds' | 'schemaTtlSeconds'>,
  log: Log,
): Clients {
  const schemaTtl = settings.schemaTtlSeconds * 1000;
  let current: Generation | undefined;
  let loading: { readonly by: string; readonly done: Promise<Generation> } | undefined;

  function load(caller: Caller): Promise<Generation> {
    const done = connect(caller.token())
      .then(install)
      .finally(() => {
        loading = undefined;
      });
    loading = { by: caller.id, done };
    return done;
  }

  function install(root: LiveClient): Generation {
    const old = current;
    const ttl = Math.ceil(settings.clientTtlSeconds * 1000);
    const clients = new LRUCache<string, LiveClient>({ max: settings.clientCacheSize, ttl });
    current = { root, clients, refreshAt: Date.now() + schemaTtl, users: 0 };
    if (old) closeIfDone(old);
    log('info', old ? 'Refreshed the schema' : 'Loaded the schema');
    return current;
  }

  function closeIfDone(generation: Generation): void {
    if (generation !== current && generation.users === 0) generation.root.close().catch(() => {});
  }

  async function firstGeneration(caller: Caller): Promise<Generation> {
    if (loading === undefined) return load(caller);
    if (loading.by === caller.id) return loading.done;
    // Another's failure may be about their token, so it is not this caller's answer.
    return loading.done.catch(() => (loading?.by === caller.id ? loading.done : load(caller)));
  }

  function refreshIfOld(generation: Generation, caller: Caller): void {
    if (loading !== undefined || Date.now() < generation.refreshAt) return;
    load(caller).catch((error: unknown) => {
      generation.refreshAt = Date.now() + Math.min(schemaTtl, RETRY_REFRESH_MS);
      log('warning', 'Could not refresh the schema; the old one stays in use', { error: messageOf(error) });
    });
  }

  return {
    async use(caller, work) {
      const first = current ?? (await firstGeneration(caller));
      const generation = current ?? first;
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
