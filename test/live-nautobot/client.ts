import { readdirSync, readFileSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type ConnectOptions, connect, type LiveClient } from 'netbox-ts/live';
import { cacheRoot, digest } from '../servers/cache.js';
import { live } from './nautobot.js';

const FOLDER = fileURLToPath(new URL('../../packages/catalog/src/nautobot', import.meta.url));
const BUILDER = readdirSync(FOLDER)
  .filter((name) => /^(build|outline|reverses)/.test(name))
  .map((name) => readFileSync(join(FOLDER, name), 'utf8'));

/** Only the first test has to load the server's schema, until the code that reads it changes. */
export async function catalogCache(): Promise<ConnectOptions['catalogCache']> {
  const root = await cacheRoot();
  const fileFor = (key: string): string => join(root, `nautobot-catalog-${digest([key, BUILDER])}.json`);
  return { get: (key) => readFile(fileFor(key), 'utf8'), set: (key, text) => writeFile(fileFor(key), text) };
}

/** A client on the server's own schema. */
export async function client(options: ConnectOptions = {}): Promise<LiveClient> {
  return connect({ url: live.url, token: live.token, onWarning() {}, catalogCache: await catalogCache(), ...options });
}
