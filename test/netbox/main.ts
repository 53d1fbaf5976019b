import { parseArgs } from 'node:util';
import { parsePort, serveUntilInterrupted } from '../servers/command.js';
import { startNetBox } from './start.js';

await serveUntilInterrupted('NetBox', async (task) => {
  const { values } = parseArgs({ options: { port: { type: 'string' }, empty: { type: 'boolean' } } });
  const netbox = await startNetBox({ ...task, seed: !values.empty, port: parsePort(values.port) });
  const lines = [
    `NETBOX_TEST_URL=${netbox.url}`,
    `NETBOX_TEST_TOKEN=${netbox.token}`,
    `NETBOX_TEST_DATABASE_URL=${netbox.databaseUrl}`,
  ];
  if (netbox.restrictedToken) lines.push(`# Restricted user's token: ${netbox.restrictedToken}`);
  return { lines, stop: netbox.stop };
});
