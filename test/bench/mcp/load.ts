import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { setTimeout } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { execa } from 'execa';
import { CLIENTS, connectTo } from '../../live/mcp/clients.js';
import { createToken } from '../../live/mcp/create-token.js';
import { adoptNetBox } from '../../netbox/adopt.js';
import { call } from '../../netbox/api.js';
import { USERS } from '../../netbox/seed/known.js';
import { median } from '../measure.js';
import { BUILT } from './built.js';

export const CALLERS = 50;
const WARM_UP_MS = 15_000;
const SAMPLES = 6;
const SAMPLE_MS = 10_000;
const REPORT_HEAP = 'process.on("message", () => { gc(); process.send(process.memoryUsage().heapUsed) })';

/** 50 callers with a token each, of two users with different rights, on every HTTP client, without a pause. */
export function measureLoad(netbox) {
  return withCallers(netbox, netbox.url, CALLERS, keepCalling);
}

/** Starts the built server on `netboxUrl`, connects the callers, and hands them to `measure`. */
export async function withCallers(netbox, netboxUrl, count, measure) {
  await adoptNetBox(netbox, console.error);
  const { results: users } = await call(netbox, 'GET', 'api/users/users/?ordering=id');
  const pair = [users[0], users.find(({ username }) => username === USERS.restricted)];
  const child = execa(BUILT.command, ['--expose-gc', `--import=data:text/javascript,${REPORT_HEAP}`, ...BUILT.args], {
    cwd: BUILT.cwd,
    env: { NETBOX_URL: netboxUrl, MCP_TRANSPORT: 'http', MCP_SERVER_PORT: '0', LOG_FORMAT: 'json' },
    extendEnv: false,
    ipc: true,
    buffer: false,
    reject: false,
  });
  const tokens = [];
  try {
    const { url } = JSON.parse((await once(createInterface(child.stderr), 'line'))[0]);
    const kinds = CLIENTS.filter(({ transport }) => transport !== 'stdio');
    const callers = [];
    for (let index = 0; index < count; index++) {
      tokens.push(await createToken(netbox, pair[index % 2].id));
      const { token } = tokens.at(-1);
      const { results } = await call({ ...netbox, token }, 'GET', 'api/dcim/devices/?fields=id,name&ordering=id');
      callers.push({
        index,
        devices: results,
        mcp: await connectTo(kinds[index % kinds.length], { url, token, timeout: 120_000 }),
      });
    }
    const heapMb = async () => {
      await child.sendMessage('heap');
      return Math.round((await child.getOneMessage()) / 2 ** 16) / 16;
    };
    const figures = await measure(callers, heapMb, url);
    await Promise.all(callers.map(({ mcp }) => mcp.close()));
    return figures;
  } finally {
    child.kill('SIGKILL');
    for (const { revoke } of tokens) await revoke();
  }
}

async function keepCalling(callers, heapMb) {
  // The first heap is the baseline, so the REST and GraphQL schemas must be loaded by then.
  for (const turn of [0, 1]) await isRightAnswer(callers[0], turn);
  const tally = { errors: 0, wrong: 0, times: [], isOver: false };
  const running = callers.map(async (caller) => {
    for (let turn = caller.index; !tally.isOver; turn++) {
      const start = performance.now();
      try {
        if (!(await isRightAnswer(caller, turn))) tally.wrong++;
      } catch (error) {
        if (tally.errors++ === 0) console.error(error);
      }
      tally.times.push(performance.now() - start);
    }
  });
  await setTimeout(WARM_UP_MS);
  tally.times.length = 0;
  const heaps = [await heapMb()];
  while (heaps.length <= SAMPLES) heaps.push(await setTimeout(SAMPLE_MS).then(heapMb));
  const times = [...tally.times];
  tally.isOver = true;
  await Promise.all(running);
  return [
    { what: `calls by ${CALLERS} callers in a minute`, value: times.length },
    { what: 'ms for the median call', value: Math.round(median(times)) },
    { what: 'errors', value: tally.errors, atMost: 0 },
    { what: 'wrong or mixed-up answers', value: tally.wrong, atMost: 0 },
    {
      what: `last heap over first (MB: ${heaps.map((mb) => mb.toFixed(1)).join(' ')})`,
      value: +(heaps.at(-1) / heaps[0]).toFixed(2),
      atMost: 1.1,
    },
  ];
}

/** A REST answer shows whose rights it had by its count; a GraphQL answer also echoes its caller in an alias. */
export async function isRightAnswer({ index, devices, mcp }, turn) {
  const offset = turn % devices.length;
  if (turn % 4 === 0) {
    const given = { object_type: 'dcim.device', fields: ['id', 'name'], ordering: 'id', limit: 1, offset };
    const { count, results } = await mcp.call('netbox_get_objects', given);
    return count === devices.length && isDeepStrictEqual(results, [devices[offset]]);
  }
  const alias = `caller${index}_${turn}`;
  const { data } = await mcp.call('netbox_graphql', { query: `{ ${alias}: device_list { id } }` });
  return isDeepStrictEqual(new Set(data[alias]?.map(({ id }) => Number(id))), new Set(devices.map(({ id }) => id)));
}
