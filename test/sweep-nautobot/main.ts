// `npm run sweep:nautobot [names] [checks] [share]`: runs every trial on the test Nautobot, or a share of those that match.
import type { ConnectOptions } from 'netbox-ts/live';
import { startNautobot } from '../nautobot/start.js';
import { chosenServer, readDotenv } from '../netbox/target.js';
import { type Finding, isFault } from '../sweep/finding.js';
import { lot } from '../sweep/seeded.js';
import { summary } from '../sweep/sweep.js';
import { CHECKS, sweep } from './sweep.js';
import { openWorld } from './world.js';

const [names, checks] = [new RegExp(process.argv[2] ?? ''), new RegExp(process.argv[3] ?? '')];
const share = Number(process.argv[4] ?? 1);
const isChosen = (name: string, check: string): boolean => names.test(name) && checks.test(check) && lot(name) < share;
const chosen = chosenServer(process.env, readDotenv(), 'NAUTOBOT_TEST');
const nautobot = chosen
  ? { ...chosen, stop: async () => {} }
  : await startNautobot({ version: process.env.NAUTOBOT_TEST_VERSION || undefined, log: console.error });
try {
  const world = await openWorld({ url: nautobot.url, token: nautobot.token }, inMemory());
  const findings = await sweep(world, isChosen, report);
  console.log(`Nautobot ${world.model.version}`);
  for (const check of Object.keys(CHECKS).filter((name) => checks.test(name))) console.log(summary(findings, check));
  if (findings.some(isFault)) process.exitCode = 1;
} finally {
  await nautobot.stop();
}

function report({ check, name, verdict, detail = '' }: Finding): void {
  console.log(`${verdict} ${check} ${name}${detail && `: ${detail.replace(/\s+/g, ' ')}`}`);
}

/** The sweep has two clients, and the schema is slow to load. */
function inMemory(): ConnectOptions['catalogCache'] {
  const kept = new Map<string, string>();
  return { get: async (key) => kept.get(key), set: async (key, text) => void kept.set(key, text) };
}
