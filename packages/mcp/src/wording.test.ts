import { advice, condition } from '@netbox-ts/catalog';
import { GRAPHQL_QUIRKS } from '@netbox-ts/catalog/graphql-quirks';
import { createClient } from 'netbox-ts';
import { expect, it } from 'vitest';
import { wordingOf } from './wording.js';

const { messageOf, warningsOf } = wordingOf('netbox');
const page = { count: 20, next: 'more', results: [{ id: 1 }] };
const fetch = async () => Response.json(page);
const clientOf = (options) => createClient({ url: 'netbox.invalid', token: 't', schema: 'bundled', fetch, ...options });
const netbox = clientOf({ onWarning() {} });

it.each([
  [() => clientOf({ maxResponseBytes: 1 }).count('dcim.site'), 'or raise maxResponseBytes.', /rows or fields\.$/],
  [() => netbox.graphql('query A{__typename} query B{__typename}'), 'or pass operationName: A or B.', /Keep one\.$/],
  [() => netbox.getRelated('dcim.site', 1, 'trace'), 'use getById.', /It has none; use netbox_get_object_by_id\.$/],
  [() => netbox.graphql('{site_list(filters:{id:[1,2]}){id}}'), '`getObjects`', /to `netbox_get_objects` \(REST\)/],
  [() => netbox.graphql('{site_list(filters:{q:"a"}){id}}'), '`search()`', /use `netbox_search_objects`\./],
  [() => netbox.count('dcim.sight'), '- objectType:', /\n- object_type: /],
])('words the remedy of %s for a model', async (read, forProgrammer, forModel) => {
  const error = await read().catch((caught) => caught);
  expect(error.message).toContain(forProgrammer);
  expect(messageOf(error)).toMatch(forModel);
});

it("leaves none of the client's methods or options in the fix of a GraphQL quirk", () => {
  const fixes = GRAPHQL_QUIRKS.flatMap(({ fix }) => warningsOf({ warnings: [fix] }).warnings);
  expect(fixes.filter((fix) => /\b(get|iterate|max)[A-Z]/.test(fix))).toEqual([]);
});

it("gives each warning once, without the client's methods, and no key for none", async () => {
  const capped = await netbox.getObjects('dcim.site', { limit: 5 });
  expect(capped.warnings).toEqual([expect.stringContaining('use getAll')]);
  expect(warningsOf(capped, capped)).toEqual({ warnings: ['limit: The server sends at most 1 rows at a time.'] });
  expect(warningsOf({ warnings: [] })).toEqual({});
});

it("names the connected product's tools", async () => {
  const error = await netbox.getRelated('dcim.site', 1, 'trace').catch((caught) => caught);
  expect(wordingOf('nautobot').messageOf(error)).toMatch(/use nautobot_get_object_by_id\.$/);
});

it('writes advice with a WHERE as the argument to send', () => {
  const warnings = [advice`Use ${condition({ WHERE: { 'rack.u_height': { gt: 42 } } })}.`];
  expect(warningsOf({ warnings }).warnings).toEqual(['Use filters={"WHERE":{"rack.u_height":{"gt":42}}}.']);
});
