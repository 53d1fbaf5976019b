// `npm run sweep [names] [checks]`: runs every trial on the test NetBox, or those that match the two patterns.
import { adoptNetBox } from '../netbox/adopt.js';
import { startNetBox } from '../netbox/start.js';
import { chosenServer, readDotenv } from '../netbox/target.js';
import { type Finding, isFault } from './finding.js';
import { CHECKS, LEAST_PROVED, provedShare, summary, sweep } from './sweep.js';
import { openWorld } from './world.js';

const [names, checks] = [new RegExp(process.argv[2] ?? ''), new RegExp(process.argv[3] ?? '')];
const chosen = chosenServer(process.env, readDotenv());
const netbox = chosen ? { ...chosen, stop: async () => {} } : await startNetBox({ log: console.error });
try {
  const server = { url: netbox.url, token: netbox.token };
  await adoptNetBox(server, console.error);
  const world = await openWorld(server);
  const findings = await sweep(world, (name, check) => names.test(name) && checks.test(check), report);
  console.log(`NetBox ${world.model.version}`);
  for (const check of Object.keys(CHECKS)) console.log(summary(findings, check));
  if (findings.some(isFault) || provedShare(findings, 'filters') < LEAST_PROVED) process.exitCode = 1;
} finally {
  await netbox.stop();
}

function report({ check, name, verdict, evidence, detail = '' }: Finding): void {
  if (verdict !== 'proved') console.log(`${verdict} ${check} ${name}: ${detail.replace(/\s+/g, ' ')}`);
  else if (check === 'filters' && evidence === 'empty') console.log(`only-empty ${check} ${name}`);
}
