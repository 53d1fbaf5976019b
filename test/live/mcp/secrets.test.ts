import { connect } from 'netbox-ts/live';
import { afterAll, expect, it, onTestFinished } from 'vitest';
import { SECRET_HOLDERS } from '../../../packages/client/src/backends/netbox/secrets.js';
import { SECRETS } from '../../netbox/seed/known.js';
import { live } from '../netbox.js';
import { serveAdministrator } from './serve.js';

const redacting = await serveAdministrator();
const open = await serveAdministrator({ redactSecrets: false });
afterAll(() => Promise.all([redacting.close(), open.close()]));

const secretsIn = (text) => Object.values(SECRETS).filter((secret) => text.includes(secret));

/** The call gives a secret without redaction, so that its absence with redaction means something. */
async function expectRedacted(tool, given) {
  expect(secretsIn(await open.text(tool, given))).not.toEqual([]);
  const text = await redacting.text(tool, given);
  expect(secretsIn(text)).toEqual([]);
  expect(text).toContain('[redacted]');
}

const HOLDERS = [
  ['extras.webhook', 'webhook_list', 'secret'],
  ['extras.webhook', 'webhook_list', 'additional_headers'],
  ['vpn.ikepolicy', 'ike_policy_list', 'preshared_key'],
  ['wireless.wirelesslan', 'wireless_lan_list', 'auth_psk'],
  ['wireless.wirelesslink', 'wireless_link_list', 'auth_psk'],
  ['ipam.fhrpgroup', 'fhrp_group_list', 'auth_key'],
  ['core.datasource', 'data_source_list', 'parameters'],
];

it.each(HOLDERS)('hides %s in REST, and %s { %s } under an alias', async (object_type, root, field) => {
  await expectRedacted('netbox_get_objects', { object_type, limit: 50 });
  await expectRedacted('netbox_get_objects', { object_type, limit: 50, fields: [field] });
  const { results } = await open.call('netbox_get_objects', { object_type, limit: 50 });
  const holder = results.find((row) => secretsIn(JSON.stringify(row)).length > 0);
  await expectRedacted('netbox_get_object_by_id', { object_type, object_id: holder.id });
  await expectRedacted('netbox_graphql', { query: `{ rows: ${root} { ... { note: ${field} } } }` });
});

// NetBox itself keeps a data source's passwords out of the changelog.
it.each(HOLDERS.slice(1, -1))('hides %s in changelog snapshots', async (object_type, root) => {
  await expectRedacted('netbox_get_changelogs', { object_type });
  await expectRedacted('netbox_get_changelogs', { object_type, fields: ['postchange_data'] });
  await expectRedacted('netbox_graphql', { query: `{ ${root} { changelog { after: postchange_data } } }` });
});

it('hides secrets in a search', async () => {
  const { results } = await open.call('netbox_get_objects', { object_type: 'wireless.wirelesslan', limit: 50 });
  const query = results.find(({ auth_psk }) => auth_psk).ssid;
  await expectRedacted('netbox_search_objects', { query, object_types: ['wireless.wirelesslan'] });
});

it('hides the keys of tokens', async () => {
  const { results } = await redacting.call('netbox_get_objects', { object_type: 'users.token', limit: 50 });
  const shown = results.flatMap(({ key, token, display }) => [key, token, display]).filter(Boolean);
  expect([...new Set(shown)]).toEqual(['[redacted]']);
});

it.each([
  ['netbox_get_objects', { object_type: 'wireless.wirelesslan', filters: { auth_psk__isw: 's' } }],
  ['netbox_get_objects', { object_type: 'core.datasource', filters: { source_url__ic: 's' } }],
  ['netbox_search_objects', { query: 'Chat', object_types: ['extras.webhook'] }],
  ['netbox_graphql', { query: '{ webhook_list(filters: {payload_url: {contains: "s"}}) { id } }' }],
  ['netbox_get_objects', { object_type: 'vpn.ikepolicy', ordering: 'preshared_key' }],
  ['netbox_graphql', { query: '{ wireless_lan_list(filters: {auth_psk: {starts_with: "s"}}) { id } }' }],
])('refuses %s %j, which would reveal a secret bit by bit', async (tool, given) => {
  await open.call(tool, given);
  expect(await redacting.refusal(tool, given)).toMatch(/would reveal/);
});

it('knows every field of this NetBox that is named like a secret', async () => {
  const netbox = await connect({ url: live.url, token: live.token });
  onTestFinished(() => netbox.close());
  const unknown = [];
  for (const label of netbox.objectTypes()) {
    const known = SECRET_HOLDERS.find((holder) => holder.label === label)?.fields ?? {};
    for (const { name } of (await netbox.describe(label)).fields) {
      if (/secret|passw|psk|(^|_)key$|^token$/.test(name) && !(name in known)) unknown.push(`${label}.${name}`);
    }
  }
  expect(unknown).toEqual([]);
});
