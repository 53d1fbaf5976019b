import type { Model } from '@netbox-ts/catalog';
import type { Backend } from '../../engine/backend.js';
import type { Transport } from '../../http/types.js';

/** How to make a client like one that exists, over another transport and with another back end in the server's place. */
export interface Remake {
  readonly typed: Model;
  readonly transport: Transport;
  assemble(
    transport: Transport,
    adapt?: <B extends Backend>(product: B) => B,
    moreMethods?: (backend: Backend) => object,
  ): object;
}

/** By each client that a generated module has made. */
export const remakes = new WeakMap<object, Remake>();
