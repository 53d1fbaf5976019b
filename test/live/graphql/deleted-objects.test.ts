import { beforeAll, expect, test } from 'vitest';
import { CUSTOM_FIELDS, SITES } from '../../netbox/seed/known.js';
import { orphaned, staged } from '../scenes.js';
import { netbox } from './helpers.js';

beforeAll(() => staged(orphaned));

const read = (slug) => netbox.graphql(`{site_list(filters:{slug:{exact:"${slug}"}}){custom_fields}}`);

test("a deleted object's id in a custom field is named in a warning", async () => {
  const { data, warnings } = await read('orphaned');
  const id = data.site_list[0].custom_fields[CUSTOM_FIELDS.object];
  expect(warnings).toEqual([expect.stringContaining(`holds tenancy.tenant ${id}, which has been deleted`)]);
});

test('the id of an object that exists is not', async () => {
  const { data, warnings } = await read(SITES.alpha.slug);
  expect([data.site_list[0].custom_fields[CUSTOM_FIELDS.object], warnings]).toEqual([expect.any(Number), []]);
});
