import { NetBoxError } from '@netbox-ts/client/base/netbox-error';
import { checkOptionKeys } from '@netbox-ts/client/base/options';
import { transportOptionKeys } from '@netbox-ts/client/http/transport';
import type { TransportOptions } from '@netbox-ts/client/http/types';

/** How to reach the server, and how to follow the work. */
export interface CodegenOptions extends Omit<TransportOptions, 'branch'> {
  /** Cancels the work; output that exists stays as it was. */
  signal?: AbortSignal | undefined;
  /** Told of each step as it starts. */
  onProgress?: ((step: string) => void) | undefined;
}

const SHARED_KEYS = [...transportOptionKeys.filter((key) => key !== 'url' && key !== 'branch'), 'signal', 'onProgress'];

/** A mistyped `check` must not turn into a write. */
export function checkOptions(options: unknown, ownKeys: string[], method: string): void {
  checkOptionKeys(options, [...ownKeys, ...SHARED_KEYS], method, 'invalid_config');
}

export function checkOut(out: unknown): void {
  if (typeof out !== 'string' || out.trim() === '') {
    throw new NetBoxError('invalid_config', 'Name the folder to write in "out".');
  }
}
