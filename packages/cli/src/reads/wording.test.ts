import { advice, condition, remedy, sourceOf } from '@netbox-ts/catalog';
import { oncePerWarning, reported, takingAdvice } from '@netbox-ts/client/base/warnings';
import { sourcesOf } from '@netbox-ts/shared/reword';
import { createClient } from 'netbox-ts';
import { NetBoxError } from 'netbox-ts/core/public';
import { expect, it, vi } from 'vitest';
import { adviceText, errorText } from './wording.js';

it("rewords an issue's advice, and not the same words in a value", () => {
  const fix = advice`Use ${remedy('use', 'getObjects')}.`;
  const reason = `NetBox said "${fix}" of\n- limit: getObjects.`;
  const error = new NetBoxError('refused', `'${fix}' was refused.`, {
    issues: [
      { key: 'name', reason, fix },
      { key: 'limit', reason: 'It is too low.', fix: '' },
    ],
  });
  expect(errorText(error, 'arguments')).toBe(
    `'${fix}' was refused.\n- name: ${reason} Use netbox-ts get.\n- --limit: It is too low.`,
  );
});

it("leaves a GraphQL alias that has an option's name", () => {
  const error = new NetBoxError('refused', 'No.', { issues: [{ key: 'max', reason: 'Why.', fix: 'How.' }] });
  expect(errorText(error, 'graphql')).toBe(error.message);
});

it.each([
  "It takes the name. The nearest: 'rack: [a]', 'Use the bare key with a list'.",
  "Did you mean 'Bob's uplink: true', or 'select all and test'?",
  'site_list: Use pagination: { limit: 5 }.',
  'Use one of: tier: [1], managed: true.',
])('leaves the values in %s', (text) => expect(adviceText(text)).toBe(text));

const fetch = async (url) =>
  String(url).includes('/racks/')
    ? Response.json({}, { status: 403 })
    : Response.json({ count: 0, next: null, results: [] }, { headers: { 'api-version': '4.7' } });
const netbox = createClient({ url: 'netbox.invalid', token: 't', schema: 'bundled', fetch, onWarning() {} });

it('words the advice of a failed search', async () => {
  const error = await netbox.search('a', { objectTypes: ['dcim.rack'] }).catch((caught) => caught);
  expect(error.issues[0].fix).toBe('Leave it out of objectTypes, or pass partial: true.');
  expect(errorText(error, 'arguments')).toContain('Name the others in --types, or pass --partial.');
});

it.each([
  ['limit', '- limit: dcim.site has no such filter, and NetBox would ignore it. Use --limit.'],
  ['ordering', 'Use --sort.'],
  ['include', 'Use --fields, which takes dotted paths.'],
  ['page', 'Leave it out: every row is read, unless --limit is set.'],
  ['name__in', 'Repeat the bare key: name=a name=b.'],
  ['rack_count', 'Use --where'],
  ['zzz', 'netbox-ts describe lists them.'],
  ['region__name', 'Use region.name=…'],
])('words the refusal of the filter %s', async (key, words) => {
  const error = await netbox.count('dcim.site', { filters: { [key]: 1 } }).catch((caught) => caught);
  expect(errorText(error, 'arguments')).toContain(words);
  expect(Object.keys(error.issues[0]).sort()).toEqual(['fix', 'key', 'reason']);
});

it('words a warning, which a program gets as a string', () => {
  const warning = advice`name: 'null' misses rows; use ${condition({ name__empty: true })}.`;
  const [told, { warnings }] = [vi.fn(), reported([warning])];
  oncePerWarning(told)(warning);
  expect([told.mock.calls, warnings]).toEqual([
    [[String(warning)]],
    ["name: 'null' misses rows; use name__empty: true."],
  ]);

  const own = sourcesOf(warnings).map(adviceText);
  oncePerWarning(takingAdvice((each) => own.push(adviceText(each))))(warning);
  expect(own).toEqual(Array(2).fill("name: 'null' misses rows; use name__empty=true."));
});

it("words a quirk's fix in a description", async () => {
  const { refused } = await netbox.describe('ipam.ipaddress', { brief: true });
  const entry = refused.find(({ name }) => name === 'prefix');
  expect(entry.fix).toBe("Use parent, as in parent: '10.0.0.0/24'.");
  expect(adviceText(sourceOf(entry).fix)).toBe('Use parent, as in parent=10.0.0.0/24.');
});
