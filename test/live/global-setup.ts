import { existsSync, readFileSync } from 'node:fs';
import { parse } from 'dotenv';
import type { TestProject } from 'vitest/node';
import { adoptNetBox } from '../netbox/adopt.js';
import { readStatus } from '../netbox/api.js';
import { startNetBox } from '../netbox/start.js';
import { chosenServer } from '../netbox/target.js';
import type { LiveNetBox } from './netbox.js';

declare module 'vitest' {
  interface ProvidedContext {
    netbox: LiveNetBox;
  }
}

/** Gives the live tests a seeded NetBox: the one that NETBOX_TEST_URL names, else a new one. */
export default async function setup(project: TestProject): Promise<() => Promise<void>> {
  const dotenv = existsSync('.env') ? parse(readFileSync('.env')) : {};
  const chosen = chosenServer(process.env, dotenv);
  const started = chosen ? undefined : await startNetBox({ log: console.error });
  const stop = async (): Promise<void> => started?.stop();
  try {
    const { url, token } = chosen ?? (started as NonNullable<typeof started>);
    const { restrictedToken } = await adoptNetBox({ url, token }, console.error);
    const { version } = await readStatus({ url, token });
    project.provide('netbox', { url, token, restrictedToken, version });
    return stop;
  } catch (error) {
    await stop();
    throw error;
  }
}
