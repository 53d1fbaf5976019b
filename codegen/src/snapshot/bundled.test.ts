import { describe, expect, it } from 'vitest';
import { contentsOf } from '../../../test/codegen/scratch.js';
import { bundledSnapshot, bundledVersions } from './bundled.js';
import { snapshotFolder } from './files.js';
import { snapshotFromDisk } from './from-disk.js';
import { undocumentedPlugins } from './from-netbox.js';
import { modelOf } from './snapshot.js';

describe.each(bundledVersions())('the snapshot of %s', (version) => {
  it('is what pull writes for a plain NetBox of that version', async () => {
    const snapshot = await snapshotFromDisk(bundledSnapshot(version));
    expect(snapshotFolder(snapshot)).toEqual(contentsOf(bundledSnapshot(version)));
    expect(snapshot.facts.netboxVersion.startsWith(`${version}.`)).toBe(true);
    expect([snapshot.facts.plugins, snapshot.facts.customFields, snapshot.warnings]).toEqual([{}, [], []]);
    const listed = snapshot.facts.objectTypes.map(({ label }) => label);
    expect(modelOf(snapshot).labels.filter((label) => !listed.includes(label))).toEqual([]);
  });
});

it('has 126 object types for 4.3', async () => {
  expect(modelOf(await snapshotFromDisk('4.3')).labels).toHaveLength(126);
});

it('notices a plugin that the OpenAPI document lacks', async () => {
  const { openapi, facts } = await snapshotFromDisk('4.7');
  const types = [...facts.objectTypes, { label: 'netbox_dns.zone', endpoint: 'plugins/netbox-dns/zones' }];
  expect(undocumentedPlugins(types, openapi)).toEqual([expect.stringContaining('lacks /api/plugins/netbox-dns/')]);
});
