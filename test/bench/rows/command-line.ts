import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { type BenchRow, inUnit } from '../bench.js';
import { type Contender, race, timed } from '../measure.js';

const STARTS = 21;
const BARE = `const { NETBOX_URL, NETBOX_TOKEN } = process.env;
const url = NETBOX_URL + '/api/dcim/sites/?slug=site-7&fields=id,name&ordering=id&limit=5';
const response = await fetch(url, { headers: { authorization: 'Token ' + NETBOX_TOKEN, accept: 'application/json' } });
for (const row of (await response.json()).results) console.log(JSON.stringify(row));`;

export const commandLine: BenchRow = async (bench) => {
  const [{ url, token }, cwd] = [await bench.netbox(), await bench.consumer()];
  await writeFile(join(cwd, 'bare.js'), BARE);
  const env = { NETBOX_URL: url, NETBOX_TOKEN: token, XDG_CACHE_HOME: join(cwd, 'cache') };
  const running = (...args: string[]): Contender =>
    timed(async () => {
      const { stdout } = await execa(process.execPath, args, { cwd, env, cancelSignal: bench.signal });
      if (!/^\{"id":\d+,"name":"[^"]+"\}$/.test(stdout)) throw new Error(`Expected one site, and got ${stdout}`);
    });
  const bin = join(cwd, 'node_modules/netbox-ts/dist/cli.js');
  const get = running(bin, 'get', 'dcim.site', 'slug=site-7', '--fields', 'id,name', '--limit', '5');
  const first = await get();
  const seconds = await race({ 'netbox-ts get': get, 'bare script': running('bare.js') }, STARTS);
  return {
    figures: inUnit('ms', { ...seconds, 'first run, which fills the cache': first }),
    verdicts: [
      { what: 'time over a bare script', value: seconds['netbox-ts get'] / seconds['bare script'], atMost: 3 },
    ],
  };
};
