import { NetBoxError } from '@netbox-ts/client/errors/netbox-error';
import type { TransportOptions } from '@netbox-ts/client/http/types';

/** How to reach NetBox, and how to follow the work. */
export interface CodegenOptions extends Omit<TransportOptions, 'branch'> {
  /** Cancels the work; output that exists stays as it was. */
  signal?: AbortSignal | undefined;
  /** Told of each step as it starts. */
  onProgress?: ((step: string) => void) | undefined;
}

export function checkOut(out: unknown): void {
  if (typeof out !== 'string' || out.trim() === '') {
    throw new NetBoxError('invalid_config', 'Name the folder to write in "out".');
  }
}
