// `npm run sweep [pattern]`: proves every accepted filter and sort on the test NetBox, or those whose name matches.
import { adoptNetBox } from '../netbox/adopt.js';
import { startNetBox } from '../netbox/start.js';
import { chosenServer, readDotenv } from '../netbox/target.js';
import type { Finding } from './judge.js';
import { faultsOf, LEAST_PROVED, provedShare, summary, sweep } from './sweep.js';
import { openWorld } from './world.js';

const pattern = new RegExp(process.argv[2] ?? '');
const chosen = chosenServer(process.env, readDotenv());
const netbox = chosen ? { ...chosen, stop: async () => {} } : await startNetBox({ log: console.error });
try {
  const server = { url: netbox.url, token: netbox.token };
  await adoptNetBox(server, console.error);
  const world = await openWorld(server);
  const { filters, sorts } = await sweep(world, (name) => pattern.test(name), report);
  console.log(`NetBox ${world.model.version}\nFilters ${summary(filters)}\nSorts ${summary(sorts)}`);
  if (faultsOf([...filters, ...sorts]).length > 0 || provedShare(filters) < LEAST_PROVED) process.exitCode = 1;
} finally {
  await netbox.stop();
}

function report({ name, verdict, evidence, detail = '' }: Finding): void {
  if (verdict !== 'filtering') console.log(`${verdict} ${name} ${detail.replace(/\s+/g, ' ')}`);
  else if (evidence === 'empty') console.log(`only-empty ${name}`);
}
