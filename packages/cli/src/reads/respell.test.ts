import { expect, it } from 'vitest';
import { respell } from './respell.js';
import { warningText } from './wording.js';

it.each([
  ['Use site: { region: { name: ... } }, or site_id.', 'Use site.region.name=…, or site_id.'],
  ["With a list: name: ['a', 'b c'].", "With a list: name=a name='b c'."],
  ["Use tenant_id: 'null', or rack__empty: true.", 'Use tenant_id=null, or rack__empty=true.'],
  ['Use family: 4.', 'Use family=4.'],
  ['Use tags: { some: { ... } } or tags: { none: { ... } }.', 'Use tags.KEY=… or tags.none.KEY=….'],
  ['Use tags: { none: {} } or site: {}.', 'Use tags=null or site!=null.'],
  ["Use scope: { 'dcim.site': { slug } }.", 'Use scope.dcim.site.slug=….'],
  ['Use NOT: { site: {} }, or NOT: { name: ... }.', 'Use site=null, or name!=….'],
  ['Use OR: [{ tag: a }, { tag: b }].', `Use --filters '{"OR":[{"tag":"a"},{"tag":"b"}]}'.`],
  ["Use name: 'Bobs' lab'.", `Use name='Bobs'\\'' lab'.`],
  [`Use site: 'Bob's \\"lab\\"' or site: 'a: [b]'.`, `Use site='Bob'\\''s "lab"' or site='a: [b]'.`],
])('respells %s', (advice, own) => {
  expect(respell(advice)).toBe(own);
});

it.each([
  "The nearest: 'a', 'b'.",
  "Use one of: 'a', 'b'.",
  'Use one of: 10, 19, 21.',
  'The nearest filters: site, site_id.',
  'Use site: { name',
  "It says: 'no",
])('leaves %s', (advice) => expect(respell(advice)).toBe(advice));

it("leaves a warning's key, and advice on GraphQL", () => {
  expect(warningText("name: 'null' misses rows; use name__empty: true.", 'arguments')).toBe(
    "name: 'null' misses rows; use name__empty=true.",
  );
  expect(warningText('site_list: Use pagination: { limit: 5 }.', 'graphql')).toContain('{ limit: 5 }');
});
