import { parseArgs } from 'node:util';
import { parsePort, serveUntilInterrupted } from '../servers/command.js';
import { startNautobot } from './start.js';

await serveUntilInterrupted('Nautobot', async (task) => {
  const { port, empty, version } = parseArgs({
    options: { port: { type: 'string' }, empty: { type: 'boolean' }, version: { type: 'string' } },
  }).values;
  const { url, token, databaseUrl, stop } = await startNautobot({
    ...task,
    seed: !empty,
    port: parsePort(port),
    version,
  });
  const lines = [
    `NAUTOBOT_TEST_URL=${url}`,
    `NAUTOBOT_TEST_TOKEN=${token}`,
    `NAUTOBOT_TEST_DATABASE_URL=${databaseUrl}`,
  ];
  return { lines, stop };
});
