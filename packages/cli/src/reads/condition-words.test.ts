import { A_AND_B, ANY, ANY_KEYS, condition } from '@netbox-ts/catalog';
import { expect, it } from 'vitest';
import { asArguments } from './condition-words.js';

it.each([
  [{ site: { region: { name: ANY } } }, 'site: { region: { name: ... } }', 'site.region.name=…'],
  [{ name: ['a', 'b c'] }, "name: ['a', 'b c']", "name=a name='b c'"],
  [{ tenant_id: 'null' }, "tenant_id: 'null'", 'tenant_id=null'],
  [{ rack__empty: true }, 'rack__empty: true', 'rack__empty=true'],
  [{ family: 4 }, 'family: 4', 'family=4'],
  [{ tags: { some: ANY_KEYS } }, 'tags: { some: { ... } }', 'tags.KEY=…'],
  [{ tags: { none: ANY_KEYS } }, 'tags: { none: { ... } }', 'tags.none.KEY=…'],
  [{ tags: { none: {} } }, 'tags: { none: {} }', 'tags=null'],
  [{ site: {} }, 'site: {}', 'site!=null'],
  [{ scope: { 'dcim.site': { slug: ANY } } }, "scope: { 'dcim.site': { slug: ... } }", 'scope.dcim.site.slug=…'],
  [{ NOT: { site: {} } }, 'NOT: { site: {} }', 'site=null'],
  [{ NOT: { name: ANY } }, 'NOT: { name: ... }', 'name!=…'],
  [
    { OR: A_AND_B.map((tag) => ({ tag })) },
    'OR: [{ tag: a }, { tag: b }]',
    `--filters '{"OR":[{"tag":"a"},{"tag":"b"}]}'`,
  ],
  [
    { WHERE: { vcpus: { gt: 4, lte: ANY } } },
    'WHERE: { vcpus: { gt: 4, lte: ... } }',
    "--where 'vcpus>4' --where 'vcpus<=…'",
  ],
  [{ q: 'a', WHERE: { label: 'b c' } }, "q: 'a', WHERE: { label: 'b c' }", `q=a --where 'label="b c"'`],
  [{ WHERE: { rack: { isNull: false } } }, 'WHERE: { rack: { isNull: false } }', "--where 'rack!=null'"],
  [{ NOT: { WHERE: { id: 1 } } }, 'NOT: { WHERE: { id: 1 } }', `--filters '{"NOT":{"WHERE":{"id":1}}}'`],
  [{ site: { WHERE: { id: 1 } } }, 'site: { WHERE: { id: 1 } }', `--filters '{"site":{"WHERE":{"id":1}}}'`],
  [{ AND: [ANY_KEYS] }, 'AND: [{ ... }]', `--filters '{"AND":[{"KEY":"…"}]}'`],
  [{ name: "Bobs' lab" }, "name: 'Bobs' lab'", `name='Bobs'\\'' lab'`],
  [{ site: `Bob's "lab"` }, `site: 'Bob's \\"lab\\"'`, `site='Bob'\\''s "lab"'`],
  [{ site: 'a: [b]' }, "site: 'a: [b]'", "site='a: [b]'"],
])('writes %o as %s in code, and as %s in a shell', (example, code, shell) => {
  expect(String(condition(example))).toBe(code);
  expect(asArguments(example)).toBe(shell);
});
