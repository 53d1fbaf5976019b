import { createHash } from 'node:crypto';

/** Whose rights a request has. */
export interface Caller {
  /** The token's digest: it keys caches and sessions, and its start names the caller in logs. */
  readonly id: string;
  /** A function, so that no inspection shows the token. */
  token(): string;
}

export function callerOf(token: string): Caller {
  return { id: createHash('sha256').update(token).digest('hex'), token: () => token };
}
