import { once } from 'node:events';
import { startNetBox } from './start.js';

const interruption = new AbortController();
const { signal } = interruption;
for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(name, () => interruption.abort());

try {
  const netbox = await startNetBox({ signal, log: console.error });
  console.log(`NETBOX_TEST_URL=${netbox.url}`);
  console.log(`NETBOX_TEST_TOKEN=${netbox.token}`);
  console.log(`# Restricted user's token: ${netbox.restrictedToken}`);
  console.error('NetBox is running. Ctrl-C stops it and discards its data.');
  if (!signal.aborted) await once(signal, 'abort');
  await netbox.stop();
} catch (error) {
  if (!signal.aborted) console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
