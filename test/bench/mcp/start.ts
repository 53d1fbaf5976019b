import { closedPortUrl, connectTo } from '../../live/mcp/clients.js';
import { median } from '../measure.js';
import { BUILT, STDIO } from './built.js';

/** From the spawn of the process to its list of tools, while NetBox is down. */
export async function measureStart() {
  const env = { NETBOX_URL: await closedPortUrl(), NETBOX_TOKEN: 'unused' };
  const times = [];
  for (let round = 0; round < 9; round++) {
    const start = performance.now();
    const mcp = await connectTo(STDIO, { env, command: BUILT });
    await mcp.client.listTools();
    times.push(Math.round(performance.now() - start));
    await mcp.close();
  }
  return [
    { what: 'ms from start to tools, median of 9', value: median(times), atMost: 1000 },
    { what: 'the slowest of them', value: Math.max(...times), atMost: 1000 },
  ];
}
