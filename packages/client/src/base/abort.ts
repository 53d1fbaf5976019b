import { NetBoxError } from './netbox-error.js';

export function checkSignal(signal: unknown): AbortSignal | undefined {
  if (signal == null) return undefined;
  // In Next.js's edge runtime, a request's signal is not an instance of the global AbortSignal.
  const { aborted, addEventListener, throwIfAborted } = signal as Partial<AbortSignal>;
  if (typeof aborted === 'boolean' && addEventListener && throwIfAborted) return signal as AbortSignal;
  throw new NetBoxError('refused', "signal must be an AbortSignal, such as an AbortController's signal.");
}

/**
 * A signal that aborts as soon as one of `signals` does, with its reason. Next.js's edge runtime lacks `AbortSignal.any`.
 * It lets go of the others only then, so one of them must abort when the work has ended.
 */
export function anySignal(signals: AbortSignal[]): AbortSignal {
  const controller = new AbortController();
  const follow = ({ reason }: AbortSignal): void => {
    for (const signal of signals) removeFollower(signal, follow);
    controller.abort(reason);
  };
  const aborted = signals.find((signal) => signal.aborted);
  if (aborted) controller.abort(aborted.reason);
  else for (const signal of signals) addFollower(signal, follow);
  return controller.signal;
}

type Follower = (aborted: AbortSignal) => void;

/** All who follow a signal share one listener, since Node warns of a leak from the eleventh. */
const followers = new WeakMap<AbortSignal, Set<Follower>>();

function tellFollowers(this: AbortSignal): void {
  for (const follower of followers.get(this) ?? []) follower(this);
}

function addFollower(signal: AbortSignal, follower: Follower): void {
  const known = followers.get(signal) ?? new Set();
  if (known.size === 0) signal.addEventListener('abort', tellFollowers);
  followers.set(signal, known.add(follower));
}

function removeFollower(signal: AbortSignal, follower: Follower): void {
  const known = followers.get(signal);
  if (known?.delete(follower) && known.size === 0) signal.removeEventListener('abort', tellFollowers);
}

/** Settles as `work` does, or with the signal's reason as soon as it aborts, even if `work` takes no notice. */
export function untilAborted<T>(work: Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  if (!signal) return work;
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    if (signal.aborted) abort();
    else signal.addEventListener('abort', abort, { once: true });
    work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
  });
}
