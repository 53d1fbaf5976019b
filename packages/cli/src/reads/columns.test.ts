import { loadProduct } from 'netbox-ts/live';
import { expect, it } from 'vitest';
import { pathClient } from '../../../../test/joins/path-client.js';
import { flatRows } from './columns.js';

const product = await loadProduct('netbox');
const netbox = pathClient();
const withDevices = (site) => ({ devices: Array(1000).fill({ name: 'a', site }) });

it('refuses a path that goes back and forth between large lists, and prints one long list', async () => {
  const first = async (row, path) =>
    flatRows([row], await netbox.columns('dcim.site', [path]), { product, warn() {} }).next();
  const looping = withDevices(withDevices(withDevices(null)));
  await expect(first(looping, 'devices.site.devices.site.devices.name')).rejects.toThrow('over 100 MB');
  expect((await first(withDevices(null), 'devices.name')).value['devices.name']).toHaveLength(1000);
});
