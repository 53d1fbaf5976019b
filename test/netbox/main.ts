import { once } from 'node:events';
import { parseArgs } from 'node:util';
import { startNetBox } from './start.js';

const interruption = new AbortController();
const { signal } = interruption;
for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(name, () => interruption.abort());

try {
  const { values } = parseArgs({ options: { port: { type: 'string' }, empty: { type: 'boolean' } } });
  const port = values.port === undefined ? undefined : Number(values.port);
  if (port !== undefined && !(Number.isInteger(port) && port >= 1024 && port <= 65535)) {
    throw new Error('--port takes a whole number from 1024 to 65535.');
  }
  const netbox = await startNetBox({ seed: !values.empty, port, signal, log: console.error });
  console.log(`NETBOX_TEST_URL=${netbox.url}`);
  console.log(`NETBOX_TEST_TOKEN=${netbox.token}`);
  if (netbox.restrictedToken) console.log(`# Restricted user's token: ${netbox.restrictedToken}`);
  console.error('NetBox is running. Ctrl-C stops it and discards its data.');
  if (!signal.aborted) await once(signal, 'abort');
  await netbox.stop();
} catch (error) {
  if (!signal.aborted) console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
