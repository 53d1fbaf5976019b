import { getEncoding } from 'js-tiktoken';
import { connectTo } from '../../live/mcp/clients.js';
import { send } from '../../netbox/api.js';
import { BUILT, STDIO } from './built.js';

/** The targets are for NetBox's demo data. NetBox's own JSON stands beside each figure. */
export async function measureTokens(netbox) {
  const encoding = getEncoding('o200k_base');
  const count = (value) => encoding.encode(typeof value === 'string' ? value : JSON.stringify(value)).length;
  const mcp = await connectTo(STDIO, { env: { NETBOX_URL: netbox.url, NETBOX_TOKEN: netbox.token }, command: BUILT });

  async function devices(fields, atMost) {
    const text = await mcp.text('netbox_get_objects', { object_type: 'dcim.device', limit: 50, fields });
    const { body } = await send(netbox, `api/dcim/devices/?limit=50${fields ? `&fields=${fields}` : ''}`);
    const what = `tokens for ${JSON.parse(text).results.length} devices, ${fields ?? 'all fields'}`;
    return { what, value: count(text), atMost, netboxJson: count(body) };
  }

  try {
    return [
      { what: 'tokens for all tools', value: count((await mcp.client.listTools()).tools), atMost: 1800 },
      { what: 'tokens for the instructions', value: count(mcp.client.getInstructions()) },
      await devices(['id', 'name', 'status', 'site'], 2000),
      await devices(undefined, 11_000),
    ];
  } finally {
    await mcp.close();
  }
}
