import type { Agent } from 'undici';
import { NetBoxError } from '../base/netbox-error.js';
import type { Settings } from './settings.js';

/** The connections of a client with its own TLS settings. Any other client uses the runtime's. */
export interface Connections {
  dispatcher(): Promise<Agent> | undefined;
  /** A later request opens new ones. */
  close(): Promise<void>;
}

export function createConnections({ ca, verifyTls }: Settings): Connections {
  let agent: Promise<Agent> | undefined;
  return {
    dispatcher() {
      if (ca !== undefined || !verifyTls) agent ??= openAgent(ca, verifyTls);
      return agent;
    },
    async close() {
      const closing = agent;
      agent = undefined;
      await (await closing?.catch(() => undefined))?.close();
    },
  };
}

async function openAgent(ca: string | undefined, rejectUnauthorized: boolean): Promise<Agent> {
  // Named by a variable, so that a bundler for browsers does not follow it to Node's built-in modules.
  const name = 'undici';
  try {
    const undici: typeof import('undici') = await import(/* @vite-ignore */ /* webpackIgnore: true */ name);
    return new undici.Agent({ connect: { ca, rejectUnauthorized } });
  } catch (cause) {
    throw new NetBoxError('invalid_config', 'ca and verifyTls need Node.js and the undici package.', { cause });
  }
}
