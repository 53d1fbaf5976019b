import { createClient } from 'netbox-ts';
import { describe, expect, test } from 'vitest';
import { atLeast, live, raw } from '../netbox.js';

const netbox = createClient({ url: live.url, token: live.token });

describe.runIf(atLeast('4.6.6'))('a change to a model that has no REST form', () => {
  const firstChange = async (type) =>
    (await raw(`core/object-changes/?changed_object_type=${type}&action=create&ordering=id&fields=id`)).body.results[0]
      .id;

  test.each([{}, { brief: true }, { fields: ['id', 'changed_object'] }])(
    'has a null object, and its neighbours keep theirs: %j',
    async (shape) => {
      const [mapping, site] = await Promise.all(['dcim.portmapping', 'dcim.site'].map(firstChange));
      const { body: siteChange } = await raw(`core/object-changes/${site}/`);
      const { results } = await netbox.changelogs({ filters: { id: [mapping, site] }, ...shape });
      expect(siteChange.changed_object).not.toBeNull();
      expect(Object.fromEntries(results.map((change) => [change.id, change.changed_object]))).toEqual({
        [mapping]: null,
        [site]: siteChange.changed_object,
      });
      for (const change of results) {
        expect(Object.keys(change).sort()).toEqual((shape.fields ?? Object.keys(siteChange)).toSorted());
      }
    },
  );

  test('is read by its id', async () => {
    const change = await netbox.getById('core.objectchange', await firstChange('dcim.portmapping'));
    expect(change).toMatchObject({ changed_object_type: 'dcim.portmapping', changed_object: null });
  });
});
