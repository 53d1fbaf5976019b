// `npm run sweep [names] [checks] [share]`: runs every trial on the test NetBox, or a share of those that match.
import { adoptNetBox } from '../netbox/adopt.js';
import { startNetBox } from '../netbox/start.js';
import { chosenServer, readDotenv } from '../netbox/target.js';
import { type Finding, isFault } from './finding.js';
import { lot } from './seeded.js';
import { CHECKS, LEAST_PROVED, provedShare, summary, sweep } from './sweep.js';
import { openWorld } from './world.js';

const [names, checks] = [new RegExp(process.argv[2] ?? ''), new RegExp(process.argv[3] ?? '')];
const share = Number(process.argv[4] ?? 1);
const isChosen = (name: string, check: string): boolean => names.test(name) && checks.test(check) && lot(name) < share;
const chosen = chosenServer(process.env, readDotenv());
const netbox = chosen ? { ...chosen, stop: async () => {} } : await startNetBox({ log: console.error });
try {
  const server = { url: netbox.url, token: netbox.token };
  await adoptNetBox(server, console.error);
  const world = await openWorld(server);
  const findings = await sweep(world, isChosen, report);
  console.log(`NetBox ${world.model.version}`);
  for (const check of Object.keys(CHECKS).filter((name) => checks.test(name))) console.log(summary(findings, check));
  if (findings.some(isFault) || provedShare(findings, 'filters') < LEAST_PROVED) process.exitCode = 1;
} finally {
  await netbox.stop();
}

function report({ check, name, verdict, evidence, detail = '' }: Finding): void {
  if (verdict !== 'proved') console.log(`${verdict} ${check} ${name}: ${detail.replace(/\s+/g, ' ')}`);
  else if (check === 'filters' && evidence === 'empty') console.log(`only-empty ${check} ${name}`);
}
