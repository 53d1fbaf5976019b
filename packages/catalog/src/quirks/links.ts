import type { Quirk } from './quirk.js';

const CELLULAR = ['gsm', 'cdma', 'lte', '4g', '5g'];

/** What earlier releases get wrong about radios, and about cables of several lanes. */
export const LINK_QUIRKS: readonly Quirk[] = [
  {
    id: 'occupied-by-radio',
    types: ['dcim.interface'],
    versions: { until: '4.3.2' },
    match: { base: ['occupied'] },
    effect: { is: 'remedied', suspects: { wireless_link_id__n: 'null' }, ask: {} },
    about: '`occupied` on interfaces',
    reason: 'An interface with a wireless link counts as free.',
    fix: 'It counts as occupied.',
    proof: { get: 'dcim/interfaces?occupied=false&id=<wireless/wireless-links#interface_a.id>', shows: 'some rows' },
  },
  ...['physical', 'wireless'].map(
    (kind): Quirk => ({
      id: `cellular-is-${kind}`,
      types: ['dcim.interface'],
      versions: { until: '4.3.3' },
      match: { base: ['kind'] },
      effect: {
        is: 'remedied',
        values: new RegExp(kind),
        suspects: { type: CELLULAR },
        ask: kind === 'wireless' ? {} : { id: [] },
      },
      about: `\`kind: '${kind}'\` on interfaces`,
      reason: 'Cellular interfaces count as physical, not as wireless.',
      fix: 'They count as wireless.',
      proof: { get: 'dcim/interfaces?kind=physical&type=lte', shows: 'some rows' },
    }),
  ),
  {
    id: 'peers-of-every-lane',
    versions: { since: '4.5', until: '4.5.9' },
    effect: { is: 'amended' },
    about: '`link_peers`',
    reason: 'On a trunk or breakout cable it holds every termination at the far end, whichever lane it is on.',
    fix: 'On a trunk, the peer of the same connector is kept. On a shuffle cable the read is refused.',
    proof: {
      get: 'dcim/interfaces?name=lane-a1',
      shows: { field: 'link_peers.length', is: 2 },
      versions: { since: '4.5' },
    },
  },
];
