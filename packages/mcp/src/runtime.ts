import { connectionOf, naming } from '@netbox-ts/shared/settings/connection';
import { variableOf } from '@netbox-ts/shared/settings/product';
import { checkOptions, checkToken, connect, type LiveClient, type Product } from 'netbox-ts/live';
import { type Clients, createClients } from './access/clients.js';
import { createVerdicts, type Verdicts } from './access/verdicts.js';
import { InFlight } from './in-flight.js';
import { createLog, type Log } from './log.js';
import { Sandbox } from './sandbox/sandbox.js';
import type { Settings } from './settings/settings.js';
import { toolsFor } from './tools/index.js';
import type { Tool } from './tools/tool.js';
import { Turns } from './turns.js';

const SCHEMA_TIMEOUT_MS = 180_000;

/** What all of a server's connections share. */
export interface Runtime {
  readonly settings: Settings;
  readonly product: Product;
  readonly tools: readonly Tool[];
  readonly log: Log;
  readonly clients: Clients;
  readonly verdicts: Verdicts;
  readonly inFlight: InFlight;
  readonly turns: Turns;
  readonly sandbox: Sandbox;
  close(): Promise<void>;
}

/** Sends nothing, so that the server starts while the API is down. */
export function createRuntime(settings: Settings, product: Product): Runtime {
  const { url, token } = settings;
  const address = { url, product: product.key };
  // With a token of its own, the check does not turn to the one in the environment.
  naming(variableOf(product.key, 'URL'), () => checkOptions({ ...address, token: 'unused', proxy: false }));
  if (token !== undefined)
    naming(variableOf(product.key, 'TOKEN'), () => checkOptions({ ...address, token, proxy: false }));
  const connection = {
    ...address,
    ...connectionOf(settings),
    route: settings.route,
    concurrency: settings.maxConcurrentRequestsPerUser,
  };
  checkOptions({ ...connection, token: 'unused' });
  // A caller stops waiting for the schema after its own time limit, but the load itself may take longer.
  const schemaTimeout = Math.max(SCHEMA_TIMEOUT_MS, connection.timeout ?? 0);
  const log = createLog(settings);
  const stopping = new AbortController();
  const { signal } = stopping;
  if (!settings.verifyTls) log('warning', `${product.name}'s certificate is not checked`);

  let hasLoaded = false;
  async function load(token: string): Promise<LiveClient> {
    const client = await connect({
      ...connection,
      token,
      schemaTimeout,
      redactSecrets: settings.redactSecrets,
      // Each tool hands its own warnings to its caller. They quote that caller's values, so the log gets none.
      onWarning() {},
      // Set on the client, so that no read of any tool is without it.
      limits: {
        maxRows: settings.maxRowsPerCall,
        maxJoinRows: settings.maxRowsPerCall,
        // Branches and long lists can cost many requests that find no rows.
        maxRequests: Math.max(1000, Math.ceil(settings.maxRowsPerCall / 100)),
      },
      signal,
    });
    // A refresh gets both schemas ready before it replaces the old ones. If GraphQL is off, its tools will say so.
    if (hasLoaded) await client.graphqlSchema({ signal }).catch(() => {});
    hasLoaded = true;
    return client;
  }

  const clients = createClients(load, settings, log);
  const check = (token: string): Promise<unknown> => checkToken({ ...connection, token, retries: 1, signal });
  const sandbox = new Sandbox(settings);
  return {
    settings,
    product,
    tools: toolsFor(product, settings.codeMode),
    sandbox,
    log,
    clients,
    verdicts: createVerdicts(check, settings.authTtlSeconds),
    inFlight: new InFlight(),
    turns: new Turns(),
    async close() {
      stopping.abort();
      await Promise.all([sandbox.close(), clients.close()]);
      log('info', 'Stopped');
    },
  };
}
