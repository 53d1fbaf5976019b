import { buildSchema, parse } from 'graphql';
import { describe, expect, it } from 'vitest';
import { pickOperation } from '../../common/graphql/document/operation.js';
import { selectionOf } from '../../common/graphql/document/selection.js';
import { bindVariables } from '../../common/graphql/document/variables.js';
import { redactGraphql, secretFilterIssues } from './redaction.js';

// Only the shapes that the walk must follow; the live tests use NetBox's own schema.
const schema = buildSchema(`
  scalar JSON
  input Lookup { exact: String }
  input JSONFilter { path: String }
  input WirelessLANFilter { ssid: Lookup, auth_psk: Lookup, NOT: WirelessLANFilter }
  input InterfaceFilter { wireless_lans: WirelessLANFilter }
  input ObjectChangeFilter { postchange_data: JSONFilter }
  type ObjectChangeType { postchange_data: JSON }
  type WirelessLANType { ssid: String, auth_psk: String, changelog: [ObjectChangeType] }
  type InterfaceType { name: String, wireless_lans(filters: WirelessLANFilter): [WirelessLANType] }
  union Any = WirelessLANType | InterfaceType
  type Query {
    interface_list(filters: InterfaceFilter): [InterfaceType]
    changelog_list(filters: ObjectChangeFilter): [ObjectChangeType]
    lan: WirelessLANType
    any: [Any]
  }
`);

function rootsOf(query, name?, variables = {}) {
  const operation = pickOperation(parse(query), name);
  return selectionOf(schema, operation, bindVariables(operation, variables));
}

describe('redactGraphql', () => {
  it.each([
    ['an alias', '{ a: lan { ssid: auth_psk auth_psk: ssid } }', (x) => ({ a: { ssid: x, auth_psk: 'name' } })],
    [
      'nested lists and a named fragment',
      '{ interface_list { wireless_lans { ...F } } } fragment F on WirelessLANType { k: auth_psk }',
      (x) => ({ interface_list: [{ wireless_lans: [{ k: x }, { k: '' }] }, { wireless_lans: [] }] }),
    ],
    [
      'a union',
      '{ any { ... on WirelessLANType { auth_psk } ... on InterfaceType { name } } }',
      (x) => ({ any: [{ auth_psk: x }, { name: 'eth0' }, null] }),
    ],
    [
      'a snapshot',
      '{ lan { changelog { after: postchange_data } } }',
      (x) => ({ lan: { changelog: [{ after: { ssid: 's', auth_psk: x } }, { after: null }] } }),
    ],
  ])('follows %s', (_name, query, answer) => {
    expect(redactGraphql(rootsOf(query), answer('key'))).toEqual(answer('[redacted]'));
  });

  it('follows the operation that ran', () => {
    const document = 'query A { lan { x: ssid } } query B { lan { x: auth_psk } }';
    expect(redactGraphql(rootsOf(document, 'A'), { lan: { x: 'v' } })).toEqual({ lan: { x: 'v' } });
    expect(redactGraphql(rootsOf(document, 'B'), { lan: { x: 'v' } })).toEqual({ lan: { x: '[redacted]' } });
  });
});

describe('secretFilterIssues', () => {
  const keys = (query, variables) => secretFilterIssues(rootsOf(query, undefined, variables)).map(({ key }) => key);

  it('finds a condition in a literal, a variable and a default', () => {
    const place = ['interface_list.filters.wireless_lans.NOT.auth_psk'];
    const literal = '{wireless_lans: {NOT: {auth_psk: {exact: "a"}}}}';
    const f = { wireless_lans: { NOT: { auth_psk: { exact: 'a' } } } };
    expect(keys(`{ interface_list(filters: ${literal}) { name } }`)).toEqual(place);
    expect(keys('query($f: InterfaceFilter) { interface_list(filters: $f) { name } }', { f })).toEqual(place);
    expect(keys(`query($f: InterfaceFilter = ${literal}) { interface_list(filters: $f) { name } }`)).toEqual(place);
  });

  it('refuses a snapshot filter only on a secret column', () => {
    const on = (path) => keys(`{ changelog_list(filters: {postchange_data: {path: "${path}"}}) { postchange_data } }`);
    expect(on('parameters__password')).toEqual(['changelog_list.filters.postchange_data']);
    expect(on('')).toHaveLength(1);
    expect(on('name')).toEqual([]);
  });

  it('lets other conditions pass', () => {
    expect(keys('{ interface_list { wireless_lans(filters: {ssid: {exact: "a"}}) { auth_psk } } }')).toEqual([]);
  });
});
