import { graphqlSource } from 'netbox-ts/v4.7';
import { expect, test } from 'vitest';
import { DEFAULT_LIMITS } from '../../../common/graphql/limits.js';
import { typedSchema } from '../../../common/graphql/schemas.js';
import { quirksOf } from '../quirks.js';
import { safeEdits } from '../read/edits.js';
import { check, readRequest } from './check.js';

const schema = await typedSchema(graphqlSource.sdl);
const run = (query) =>
  check(readRequest(query, {}, undefined, DEFAULT_LIMITS), quirksOf(graphqlSource.netboxVersion), { schema });
const [A, B] = ['tags:{slug:{regex:"a"}}', 'tags:{slug:{regex:"b"}}'];

test.each([
  ['{site_list{contacts(pagination:{limit:1}){id}}}', 'across all parents'],
  ['{device_list{site{contacts(pagination:{offset:1,limit:null}){id}}}}', 'across all parents'],
  ['{asn_list{sites(filters:{AND:{asns:{id:{exact:1}}}}){id}}}', 'the parent alone'],
  ['{vrf(id:1){export_targets(filters:{exporting_vrfs:{id:{exact:2}}}){id}}}', 'the parent alone'],
  [`{site_list(filters:{NOT:{NOT:{${A}}},AND:{NOT:{NOT:{${B}}}}}){id}}`, 'the same related row'],
  ['{prefix_list(filters:{prefix:{exact:"10.0.0.5/255.0.0.0"}}){id}}', '"10.0.0.0/255.0.0.0"'],
])('%s is refused', (query, words) => {
  expect(() => run(query)).toThrow(words);
});

test.each([
  '{site(id:1){contacts(pagination:{limit:1}){id}}}',
  '{contact_group_list{contacts(pagination:{limit:1}){id}}}',
  '{asn_list{sites(filters:{NOT:{asns:{id:{exact:1}}}}){id}}}',
  '{vrf_list{export_targets(filters:{importing_vrfs:{id:{exact:2}}}){id}}}',
  '{vlan_list{interfaces_as_untagged(filters:{tagged_vlans:{id:{exact:2}}}){id}}}',
  '{prefix_list(filters:{prefix:{exact:"10.0.0.0/255.0.0.0"}}){id}}',
])('%s is let through', (query) => {
  expect(() => run(query)).not.toThrow();
});

test.each([
  [`NOT:{${A}}`, 0],
  [`NOT:{NOT:{${A}}}`, 1],
  [`NOT:{tenant:{AND:{NOT:{${A}}}}}`, 1],
  [`NOT:{NOT:{NOT:{${A}}}}`, 0],
  [`NOT:{NOT:{${A}},OR:{NOT:{${B}}}}`, 0],
])('%s is given DISTINCT %i times', (filters, count) => {
  expect(safeEdits(run(`{site_list(filters:{${filters}}){id}}`))).toHaveLength(count);
});
