import { describe, expect, it } from 'vitest';
import { scratchFolders } from '../../../test/codegen/scratch.js';
import { writeSmallSnapshot } from '../../../test/codegen/small-schema.js';
import { diff } from './diff.js';
import { formatDiff } from './format.js';

const folder = scratchFolders();

describe('diff', () => {
  it('finds nothing between a version and itself', async () => {
    const result = await diff('4.3', 'v4.3');
    expect(result).toMatchObject({ differs: false, ignoredFilters: {}, changes: {} });
    expect(formatDiff(result)).toContain('have the same');
  });

  it('finds what the release notes from 4.3 to 4.6 tell', async () => {
    const result = await diff('4.3', '4.6');
    expect(result.ignoredFilters['users.user']).toContain('is_staff');
    expect(result.ignoredFilters['dcim.frontport']).toContain('rear_port_position');
    expect(result.types.added).toEqual(expect.arrayContaining(['users.owner', 'dcim.cablebundle']));
    expect(result.changes['dcim.frontport'].fields).toMatchObject({
      added: expect.arrayContaining(['rear_ports', 'positions']),
      removed: ['rear_port', 'rear_port_position'],
    });
    expect(result.changes['dcim.site'].filters.added).toContain('name__regex');
    expect(formatDiff(result)).toMatch(/^NetBox 4\.3\.3 -> 4\.6\.8\n\nFilters that 4\.6\.8 would silently ignore/);
    expect((await diff('4.6', '4.3')).ignoredFilters['dcim.site']).toContain('name__regex');
  });

  it("does not report an instance's custom fields as lost in a bundled version", async () => {
    const tier = { name: 'tier', type: 'text', objectTypes: ['dcim.site'], filterLogic: 'exact' };
    const instance = await writeSmallSnapshot(folder(), ({ facts }) => Object.assign(facts, { customFields: [tier] }));
    expect((await diff(instance, '4.3')).ignoredFilters).toEqual({});
    expect((await diff(instance, await writeSmallSnapshot(folder()))).ignoredFilters).toEqual({
      'dcim.site': ['cf_tier'],
    });
  });

  it('compares choices and custom fields, and prints no control character', async () => {
    const tier = { name: 'tier', type: 'select', objectTypes: ['dcim.site'], filterLogic: 'exact', choices: ['a'] };
    const before = await writeSmallSnapshot(folder(), ({ facts }) => Object.assign(facts, { customFields: [tier] }));
    const after = await writeSmallSnapshot(folder(), ({ facts, openapi }) => {
      facts.customFields = [{ ...tier, filterLogic: 'disabled', choices: ['b\u001b[2J'] }];
      openapi.components.schemas.Site.properties.status.properties.value.enum.push('flooded');
    });
    expect(formatDiff(await diff(before, after))).toBe(`NetBox 4.3.3 -> 4.3.3

Filters that 4.3.3 would silently ignore (1)
  dcim.site: cf_tier

Choices removed (1)
  dcim.site custom_fields.tier: a

Choices added (2)
  dcim.site status: flooded
  dcim.site custom_fields.tier: b?[2J
`);
  });
});
