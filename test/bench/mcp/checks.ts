import { createClient } from 'netbox-ts';
import { loadProduct } from 'netbox-ts/live';
import { RowMeter } from '../../../packages/mcp/src/row-meter.js';
import { settingsOf } from '../../../packages/mcp/src/settings/settings.js';
import { toolsFor } from '../../../packages/mcp/src/tools/index.js';
import { median } from '../measure.js';
import { worstInputs } from './worst-inputs.js';

/** The processor time of each worst input, at the limits and at ten times the limits. It needs no NetBox. */
export async function measureChecks() {
  const url = 'https://netbox.invalid';
  // The tools describe a type before they check a read of it.
  const fetch = async (request) =>
    /custom-field/.test(request.url ?? request)
      ? Response.json({ count: 0, next: null, results: [] })
      : Response.json({ detail: 'Invalid token' }, { status: 403 });
  const netbox = createClient({ url, token: 'unused', schema: 'bundled', redactSecrets: true, fetch });
  const call = {
    netbox,
    meter: new RowMeter(Infinity),
    settings: settingsOf({ url, token: 'unused' }),
    signal: new AbortController().signal,
  };
  const tools = toolsFor(await loadProduct('netbox'));
  const figures = [];
  for (const scale of [1, 10]) {
    for (const [what, [name, given]] of Object.entries(worstInputs(scale))) {
      const tool = tools.find(({ listing }) => listing.name === name);
      const times = [];
      let outcome = '';
      while (times.length < 3) {
        const before = process.cpuUsage();
        outcome = await (async () => tool.prepare(given)(call))().then(() => 'answered', outcomeOf);
        const { user, system } = process.cpuUsage(before);
        times.push((user + system) / 1000);
      }
      figures.push({ what: `ms for ${what} ×${scale}: ${outcome}`, value: Math.round(median(times)), atMost: 100 });
    }
  }
  return figures;
}

function outcomeOf(error) {
  if (error.name !== 'NetBoxError') throw error;
  return error.code === 'unauthorized' ? 'sent' : (error.issues[0]?.reason ?? error.code).slice(0, 45);
}
