import type { TestProject } from 'vitest/node';
import { TOKENS } from '../nautobot/known.js';
import { startNautobot } from '../nautobot/start.js';
import { call, type Server, send } from '../netbox/api.js';
import { chosenServer, readDotenv } from '../netbox/target.js';
import type { LiveNautobot } from './nautobot.js';

declare module 'vitest' {
  interface ProvidedContext {
    nautobot: LiveNautobot;
  }
}

/** Gives the live tests a seeded Nautobot: the one that NAUTOBOT_TEST_URL names, else a new one. */
export default async function setup(project: TestProject): Promise<() => Promise<void>> {
  const chosen = chosenServer(process.env, readDotenv(), 'NAUTOBOT_TEST');
  const { url, token, databaseUrl, stop } = chosen
    ? { ...chosen, databaseUrl: process.env.NAUTOBOT_TEST_DATABASE_URL, stop: async () => {} }
    : await startNautobot({ version: process.env.NAUTOBOT_TEST_VERSION || undefined, log: console.error });
  try {
    project.provide('nautobot', { url, token, databaseUrl, version: await seededVersion({ url, token }) });
    return stop;
  } catch (error) {
    await stop();
    throw error;
  }
}

/** The tests write, so a server that does not know the seed's tokens is refused. */
async function seededVersion(server: Server): Promise<string> {
  const version = (await call<{ 'nautobot-version'?: string }>(server, 'GET', 'api/status/'))['nautobot-version'];
  if (!version || (await send({ ...server, token: TOKENS.devicesOnly }, 'api/status/')).status !== 200) {
    throw new Error(`${server.url} is not a Nautobot with the project's data set. Start one with npm run nautobot.`);
  }
  return version;
}
