import { NetBoxError } from './netbox-error.js';

export function checkSignal(signal: unknown): AbortSignal | undefined {
  if (signal == null) return undefined;
  if (signal instanceof AbortSignal) return signal;
  throw new NetBoxError('refused', "signal must be an AbortSignal, such as an AbortController's signal.");
}

/** A signal that aborts as soon as one of `signals` does, with its reason. */
export function anySignal(signals: AbortSignal[]): AbortSignal {
  return AbortSignal.any(signals);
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

/** Marks a request that may never be awaited, if the read ends or fails first. */
export function inBackground<T>(work: Promise<T>): Promise<T> {
  work.catch(() => {});
  return work;
}
