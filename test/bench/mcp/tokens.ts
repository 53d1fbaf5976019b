import { getEncoding } from 'js-tiktoken';
import { connectTo } from '../../live/mcp/clients.js';
import { send } from '../../netbox/api.js';
import { BUILT, STDIO } from './built.js';

/** The targets are for NetBox's demo data. NetBox's own JSON stands beside the figures that it has an answer for. */
export async function measureTokens(netbox) {
  const encoding = getEncoding('o200k_base');
  const count = (value) => encoding.encode(typeof value === 'string' ? value : JSON.stringify(value)).length;
  const env = { NETBOX_URL: netbox.url, NETBOX_TOKEN: netbox.token, NETBOX_TIMEOUT: '600' };
  const mcp = await connectTo(STDIO, { env, command: BUILT });
  const withCode = await connectTo(STDIO, { env: { ...env, MCP_CODE_MODE: 'true' }, command: BUILT });

  const figure = (what, value, atMost) => ({ what: `tokens for ${what}`, value: count(value), atMost });

  async function devices(fields, atMost) {
    const text = await mcp.text('netbox_get_objects', { object_type: 'dcim.device', limit: 50, fields });
    const { body } = await send(netbox, `api/dcim/devices/?limit=50${fields ? `&fields=${fields}` : ''}`);
    const what = `${JSON.parse(text).results.length} devices, ${fields ?? 'all fields'}`;
    return { ...figure(what, text, atMost), netboxJson: count(body) };
  }

  try {
    const device = { object_type: 'dcim.device' };
    const one = await mcp.text('netbox_get_objects', { ...device, fields: ['name', 'site.region.name'], limit: 1 });
    const groups = await mcp.text('netbox_group_by', { ...device, by: ['site.name'], limit: 10 });
    const prefixes = await mcp.text('netbox_utilization', { object_type: 'ipam.prefix', limit: 5 });
    return [
      figure('all tools', (await mcp.client.listTools()).tools, 2100),
      figure('all tools, in code mode', (await withCode.client.listTools()).tools, 2100),
      figure('the instructions', mcp.client.getInstructions()),
      figure('describing dcim.device', await mcp.text('netbox_describe', device), 1500),
      figure("one device's name and region", one, 100),
      figure(`${JSON.parse(groups).groups.length} groups`, groups, 250),
      figure('the five fullest prefixes', prefixes, 400),
      await devices(['id', 'name', 'status', 'site'], 2000),
      await devices(undefined, 11_000),
    ];
  } finally {
    await Promise.all([mcp.close(), withCode.close()]);
  }
}
