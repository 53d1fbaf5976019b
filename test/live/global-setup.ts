import type { TestProject } from 'vitest/node';
import { adoptNetBox } from '../netbox/adopt.js';
import { readStatus, type Server } from '../netbox/api.js';
import { startNetBox } from '../netbox/start.js';
import { chosenServer, readDotenv } from '../netbox/target.js';
import type { LiveNetBox } from './netbox.js';

declare module 'vitest' {
  interface ProvidedContext {
    netbox: LiveNetBox;
  }
}

/** Gives the live tests a seeded NetBox: the one that NETBOX_TEST_URL names, else a new one. */
export default async function setup(project: TestProject): Promise<() => Promise<void>> {
  const chosen = chosenServer(process.env, readDotenv());
  const netbox = chosen
    ? { ...chosen, databaseUrl: process.env.NETBOX_TEST_DATABASE_URL, stop: async () => {} }
    : await startNetBox({ log: console.error });
  try {
    project.provide('netbox', await prepare(netbox));
    return netbox.stop;
  } catch (error) {
    await netbox.stop();
    throw error;
  }
}

async function prepare({ url, token, databaseUrl }: Server & Pick<LiveNetBox, 'databaseUrl'>): Promise<LiveNetBox> {
  const { restrictedToken } = await adoptNetBox({ url, token }, console.error);
  const { version } = await readStatus({ url, token });
  return { url, token, restrictedToken, databaseUrl, version };
}
