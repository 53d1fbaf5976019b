import { setTimeout } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { execaNode } from 'execa';
import { call } from '../../netbox/api.js';
import { startProxy } from '../../network/proxy.js';
import { median } from '../measure.js';
import { CALLERS, isRightAnswer, withCallers } from './load.js';
import { worstInputs } from './worst-inputs.js';

const ROUGH_CALLERS = 5;
const CALLS_AT_ONCE = 2;
const SIEGE_MS = 60_000;

/**
 * The ordinary callers of the load benchmark, beside others who send the worst inputs without a pause. The server starts
 * cold, and its first request for NetBox's schema is never answered.
 */
export async function measureSiege(netbox) {
  // NetBox builds this document once a day, which is not what is measured here.
  await call(netbox, 'GET', 'api/schema/?format=json');
  const relay = await startProxy(netbox.url);
  let stalls = 0;
  relay.choose = ({ url }) => (url.pathname.endsWith('/api/schema/') && stalls++ === 0 ? () => {} : undefined);
  try {
    return await withCallers(netbox, relay.url, CALLERS + ROUGH_CALLERS, (callers, _heap, url) =>
      besiege(callers, url),
    );
  } finally {
    await relay.close();
  }
}

async function besiege(callers, url) {
  const watcher = execaNode(
    fileURLToPath(new URL('watch-health.mjs', import.meta.url)),
    [new URL('/health', url).href],
    { nodeOptions: [] },
  );
  const tally = { errors: 0, wrong: 0, times: [], rough: 0, broken: 0, isOver: false };
  const ordinary = callers.slice(0, CALLERS).map((caller) => callOrdinarily(caller, tally));
  const rough = callers
    .slice(CALLERS)
    .flatMap((caller) => Array.from({ length: CALLS_AT_ONCE }, () => callRoughly(caller, tally)));
  while (tally.times.length === 0) await setTimeout(100);
  await setTimeout(SIEGE_MS);
  tally.isOver = true;
  await Promise.all([...ordinary, ...rough]);
  await watcher.sendMessage('over');
  const { health, control } = await watcher.getOneMessage();
  const slowest = (times) => Math.round(Math.max(...times));
  return [
    { what: `calls by ${CALLERS} ordinary callers`, value: tally.times.length },
    { what: 'ms for their median call', value: Math.round(median(tally.times)) },
    { what: 'their errors', value: tally.errors, atMost: 0 },
    { what: 'wrong or mixed-up answers', value: tally.wrong, atMost: 0 },
    { what: `worst inputs from ${ROUGH_CALLERS} other callers`, value: tally.rough },
    { what: 'of those, unanswered or internal errors', value: tally.broken, atMost: 0 },
    { what: 'ms for the median /health', value: Math.round(median(health)) },
    { what: 'ms for the slowest /health', value: slowest(health), atMost: 250 },
    { what: `/health over 250 ms, of ${health.length}`, value: health.filter((ms) => ms > 250).length, atMost: 0 },
    { what: 'ms for the slowest answer of an idle server', value: slowest(control) },
  ];
}

async function callOrdinarily(caller, tally) {
  for (let turn = caller.index; !tally.isOver; turn++) {
    const start = performance.now();
    try {
      if (!(await isRightAnswer(caller, turn))) tally.wrong++;
    } catch (error) {
      if (tally.errors++ === 0) console.error(error);
    }
    tally.times.push(performance.now() - start);
  }
}

async function callRoughly({ mcp }, tally) {
  const inputs = Object.values(worstInputs());
  while (!tally.isOver) {
    const [name, given] = inputs[tally.rough++ % inputs.length];
    const outcome = await mcp.callTool(name, given).then(
      ({ content }) => content[0].text,
      (error) => `no_answer: ${error.message}`,
    );
    if (!/^(internal_error|no_answer)/.test(outcome)) continue;
    tally.broken++;
    console.error(name, JSON.stringify(given).slice(0, 100), outcome);
  }
}
