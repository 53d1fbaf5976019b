import { proof } from './proofs.js';
import type { QuirkEntry } from './quirk.js';

const ADDRESS = String.raw`(IPAddress\.address|IPRange\.(start|end)_address)`;
const PREFIX = String.raw`(Prefix|Aggregate)\.prefix`;
const HARDWARE = String.raw`(MACAddress\.mac_address|Interface\.wwn)`;
const EQUALS = '(exact|i_exact|in_list)';
const ROUTER = 'address:{starts_with:"10.20.1.1/"}';

function operators(columns: string, names: string): RegExp {
  return new RegExp(String.raw`^(${columns})\.${names}$`);
}

/** IP and hardware addresses, which NetBox offers as text. */
export const ADDRESSES: readonly QuirkEntry[] = [
  {
    id: 'malformed-network',
    match: { path: /^(IPAddress|IPRange|Prefix|Aggregate)\.(parent|contains)$/, test: 'badNetwork' },
    reason: '"<value>" is not a network, and NetBox drops what it cannot parse.',
    fix: 'Write it in full, such as "192.0.2.0/24" or "2001:db8::/32".',
    proofs: [
      proof('ip_address', 'parent:["10.20.0.0/33"]', 'everything', 'parent:["10.20.0.0/16"]'),
      proof('ip_range', 'parent:["10.20"]', 'everything'),
    ],
  },
  {
    id: 'contains-is-strict',
    match: { path: /^(Prefix|Aggregate)\.contains$/, value: /\// },
    versions: { since: '4.3.6' },
    effect: 'note',
    reason: '`contains` leaves out <value> itself.',
    fix: 'To include it, add `OR: {prefix: {exact: "<value>"}}`.',
    proofs: [proof('prefix', 'contains:["10.20.1.0/24"]', 'otherRows', 'ipam/prefixes/?contains=10.20.1.0/24')],
  },
  {
    id: 'malformed-address',
    match: { path: operators(`${ADDRESS}|${PREFIX}`, EQUALS), test: 'badNetwork' },
    reason: '"<value>" is not an address with a mask.',
    fix: 'Write it in full, such as "192.0.2.0/24"; for part of one use `starts_with`.',
    proofs: [proof('ip_address', 'address:{exact:"router"}', 'error')],
  },
  {
    id: 'address-without-mask',
    match: { path: operators(`${ADDRESS}|${PREFIX}`, EQUALS), test: 'lacksMask' },
    reason: '`<key>` compares the mask too, and "<value>" has none.',
    fix: 'Add the mask, or for any mask write `<column>: {starts_with: "<host>/"}`.',
    proofs: [
      proof('ip_address', 'address:{exact:"10.20.1.1"}', 'nothing', ROUTER),
      proof('ip_address', 'address:{in_list:["10.20.1.1"]}', 'nothing', ROUTER),
    ],
  },
  {
    id: 'prefix-with-host-bits',
    match: { path: operators(PREFIX, EQUALS), test: 'hasHostBits' },
    reason: '"<value>" has host bits set, so it equals no prefix.',
    fix: 'Write "<network>".',
    proofs: [proof('prefix', 'prefix:{exact:"10.20.1.5/24"}', 'nothing', 'prefix:{exact:"10.20.1.0/24"}')],
  },
  {
    id: 'contains-is-text',
    match: { path: operators(PREFIX, '(i_)?contains'), test: 'isAddress' },
    reason: '`<key>` on a prefix searches its text; it does not find the prefixes that hold an address.',
    fix: 'Use the REST filter contains, or from NetBox 4.3.6 `contains: ["<value>"]` beside `prefix`. For text, use `starts_with`.',
    proofs: [proof('prefix', 'prefix:{contains:"10.20.1.5"}', 'nothing', 'ipam/prefixes/?contains=10.20.1.5')],
  },
  {
    id: 'contains-without-mask',
    match: { path: operators(ADDRESS, '(i_)?contains'), value: /\// },
    versions: { until: '4.4.2' },
    reason: '`<key>` searches an address without its mask.',
    fix: 'Use `starts_with` or `ends_with`, which see the mask; for the addresses in a network, `parent: ["…"]`.',
    proofs: [proof('ip_address', 'address:{contains:"10.20.1.1/24"}', 'nothing', ROUTER)],
  },
  {
    id: 'uncommon-ipv6-spelling',
    match: { path: operators(`${ADDRESS}|${PREFIX}`, '(i_exact|(i_)?starts_with)'), test: 'uncommonSpelling' },
    reason: '`<key>` compares text, and NetBox spells this address differently.',
    fix: 'Write "<spelling>".',
    proofs: [
      proof(
        'ip_address',
        'address:{i_starts_with:"2001:0db8:0::a/"}',
        'nothing',
        'address:{starts_with:"2001:db8::a/"}',
      ),
    ],
  },
  {
    id: 'hardware-address-spelling',
    match: {
      path: operators(HARDWARE, '(i_exact|(i_)?(contains|starts_with|ends_with))'),
      value: /[-.]|[\da-f]{3}/i,
    },
    reason: '`<key>` compares text, and NetBox spells this column in pairs of digits between colons.',
    fix: 'Write it as in "00:00:5e"; for a whole address, `exact` takes other spellings too.',
    proofs: [
      proof('mac_address', 'mac_address:{i_contains:"5e-00"}', 'nothing', 'mac_address:{i_contains:"5e:00"}'),
      proof('mac_address', 'mac_address:{starts_with:"0000.5e"}', 'nothing', 'mac_address:{starts_with:"00:00:5e"}'),
    ],
  },
  {
    id: 'upper-case-hex',
    match: {
      path: operators(`${HARDWARE}|${ADDRESS}|${PREFIX}`, '(contains|starts_with|ends_with|regex)'),
      // Not an escape such as \D, nor a class that takes both cases.
      value: /^(?!.*a-f).*(?<!\\)[A-F]/,
    },
    reason: 'NetBox compares this column in lower case, however it prints it.',
    fix: 'Use `i_<key>`.',
    proofs: [
      proof('mac_address', 'mac_address:{contains:"5E:00"}', 'nothing', 'mac_address:{i_contains:"5E:00"}'),
      proof('ip_address', 'address:{starts_with:"2001:DB8:"}', 'nothing', 'address:{i_starts_with:"2001:DB8:"}'),
    ],
  },
];
