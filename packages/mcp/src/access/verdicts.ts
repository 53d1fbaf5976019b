import { LRUCache } from 'lru-cache';
import { NetBoxError } from 'netbox-ts/live';
import type { Caller } from './caller.js';

/** Short, so that a token which an administrator has just mended soon works. */
const REJECTION_TTL_MS = 30_000;
const MOST_VERDICTS = 10_000;

export interface Verdicts {
  /** Why the API rejects the token, or nothing if it accepts it. Fails when it gives no verdict. */
  rejection(caller: Caller): Promise<string | undefined>;
  /** For a token that the API has rejected since. */
  forget(caller: Caller): void;
}

export function createVerdicts(check: (token: string) => Promise<unknown>, ttlSeconds: number): Verdicts {
  const ttl = Math.ceil(ttlSeconds * 1000);
  // Kept apart, so that a run of bad tokens cannot push out the good ones.
  const accepted = new LRUCache<string, true>({ max: MOST_VERDICTS, ttl });
  const rejected = new LRUCache<string, string>({ max: MOST_VERDICTS, ttl: Math.min(ttl, REJECTION_TTL_MS) });
  const pending = new Map<string, Promise<string | undefined>>();

  async function ask(caller: Caller): Promise<string | undefined> {
    try {
      await check(caller.token());
      accepted.set(caller.id, true);
      return undefined;
    } catch (error) {
      // A token that could not even be sent is `invalid_config`.
      if (!(error instanceof NetBoxError && ['unauthorized', 'invalid_config'].includes(error.code))) throw error;
      rejected.set(caller.id, error.message);
      return error.message;
    }
  }

  return {
    async rejection(caller) {
      if (ttl === 0) return ask(caller);
      if (accepted.get(caller.id)) return undefined;
      const known = rejected.get(caller.id) ?? pending.get(caller.id);
      if (known !== undefined) return known;
      const asking = ask(caller).finally(() => pending.delete(caller.id));
      pending.set(caller.id, asking);
      return asking;
    },
    forget: (caller) => void accepted.delete(caller.id),
  };
}
