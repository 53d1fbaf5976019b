import { advice } from '@netbox-ts/catalog';
import type { LimitFunction } from 'p-limit';
import { untilAborted } from '../base/abort.js';
import { NetBoxError } from '../base/netbox-error.js';
import type { Outcome } from './answer.js';
import { attempt, type Call } from './attempt.js';
import { type Failure, shorten } from './failure.js';

const LONGEST_WAIT = 10_000;
const SECONDS_OR_DATE = /^(\d{1,9}|\w{3}, \d\d \w{3} \d{4} \d\d:\d\d:\d\d GMT)$/;

/** The JSON that a call ends in. */
export async function send(call: Call, limit: LimitFunction, retries: number): Promise<unknown> {
  let attempts = 0;
  const next = (): Promise<Outcome> => {
    attempts++;
    return untilAborted(limit(attempt, call), call.signal);
  };
  const first = await next();
  const last = retries > 0 && isTransient(first) ? await retry(call, retries, first, next) : first;
  if ('json' in last) return last.json;
  throw requestError(call, last.failure, attempts);
}

/**
 * ky decides whether and when to try again, and is loaded only then. It sees only a stand-in for each response,
 * because its time limit and retries would not cover the body, and its errors would hold the token.
 */
async function retry(call: Call, retries: number, first: Outcome, next: () => Promise<Outcome>): Promise<Outcome> {
  let outcome: Outcome | undefined;
  const longestWait = Math.min(LONGEST_WAIT, call.timeout);
  const tried = import('ky').then(({ default: ky }) =>
    ky(call.url, {
      signal: call.signal,
      timeout: false,
      retry: {
        limit: retries,
        maxRetryAfter: longestWait,
        backoffLimit: longestWait,
        jitter: (delay) => delay * (0.5 + Math.random() / 2),
        shouldRetry: () => (call.signal?.aborted ? false : undefined),
      },
      async fetch() {
        outcome = outcome ? await next() : first;
        return standIn(outcome);
      },
    }),
  );
  // Where AbortSignal.any is missing, ky does not end its wait between two attempts.
  await untilAborted(tried, call.signal).catch(() => call.signal?.throwIfAborted());
  // A page that is offline cannot load ky either, and the first failure says why.
  return outcome ?? first;
}

function isTransient(outcome: Outcome): outcome is { readonly failure: Failure & { isTransient: true } } {
  return 'failure' in outcome && outcome.failure.isTransient === true;
}

/** A 503 for what is worth another attempt, and a 200 for what is final. */
function standIn(outcome: Outcome): Response {
  if (!isTransient(outcome)) return new Response();
  const { retryAfter = '' } = outcome.failure;
  return new Response(null, {
    status: 503,
    headers: SECONDS_OR_DATE.test(retryAfter) ? { 'retry-after': retryAfter } : {},
  });
}

/** The one place where a failed request becomes an error. */
export function requestError(
  { method, url, credentials }: Pick<Call, 'method' | 'url' | 'credentials'>,
  { code, what, fix, status, body }: Failure,
  attempts = 1,
): NetBoxError {
  const tried = attempts > 1 ? ` (tried ${attempts} times)` : '';
  return new NetBoxError(
    code,
    advice`${method} ${shorten(credentials.conceal(url), 200)} ${what}${fix ? advice` ${fix}` : ''}${tried}`,
    {
      ...(status ? { status } : {}),
      ...(body === undefined ? {} : { body }),
    },
  );
}
