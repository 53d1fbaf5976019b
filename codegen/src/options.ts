import { NetBoxError } from '@netbox-ts/client/base/netbox-error';
import { checkOptionKeys } from '@netbox-ts/client/base/options';
import type { TransportOptions } from '@netbox-ts/client/http/types';

/** How to reach NetBox, and how to follow the work. */
export interface CodegenOptions extends Omit<TransportOptions, 'branch'> {
  /** Cancels the work; output that exists stays as it was. */
  signal?: AbortSignal | undefined;
  /** Told of each step as it starts. */
  onProgress?: ((step: string) => void) | undefined;
}

const SHARED_KEYS = Object.keys({
  token: 0,
  timeout: 0,
  retries: 0,
  concurrency: 0,
  maxResponseBytes: 0,
  maxUrlBytes: 0,
  ca: 0,
  verifyTls: 0,
  headers: 0,
  fetch: 0,
  signal: 0,
  onProgress: 0,
} satisfies Record<Exclude<keyof CodegenOptions, 'url'>, 0>);

/** A mistyped `check` must not turn into a write. */
export function checkOptions(options: unknown, ownKeys: string[], method: string): void {
  checkOptionKeys(options, [...ownKeys, ...SHARED_KEYS], method, 'invalid_config');
}

export function checkOut(out: unknown): void {
  if (typeof out !== 'string' || out.trim() === '') {
    throw new NetBoxError('invalid_config', 'Name the folder to write in "out".');
  }
}
