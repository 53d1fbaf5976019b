import { bySlug, proof } from './proofs.js';
import type { QuirkEntry } from './quirk.js';

const [ALPHA, BRAVO] = [bySlug('alpha-site'), bySlug('bravo-depot')];
const [GOLD, MONITORED] = [`tags:{${bySlug('gold')}}`, `tags:{${bySlug('monitored')}}`];

/** What AND, OR and NOT do, above all to a relation with many rows. */
export const LOGIC: readonly QuirkEntry[] = [
  {
    id: 'lone-or',
    match: { path: /\.OR$/, test: 'loneOr' },
    reason: 'The keys inside one OR must all hold, and this OR has nothing beside it to be an alternative to.',
    fix: 'For either of two conditions write `{a, OR: {b}}`.',
    proofs: [proof('site', `OR:{${ALPHA},name:{exact:"Bravo Depot"}}`, 'nothing', `${ALPHA},OR:{${BRAVO}}`)],
  },
  {
    id: 'reach-of-or-and-not',
    match: { test: 'mixedLogic' },
    effect: 'note',
    reason: 'NetBox reads this filter as: <reading>.',
    fix: 'For a and (b or c) write `{a, AND: {b, OR: {c}}}`; for neither, `NOT: {a, OR: {b}}`.',
    proofs: [
      proof(
        'site',
        `name:{starts_with:"Alpha"},OR:{${ALPHA},OR:{${BRAVO}}}`,
        'otherRows',
        `name:{starts_with:"Alpha"},AND:{${ALPHA},OR:{${BRAVO}}}`,
      ),
      proof('site', `NOT:{${ALPHA},name:{exact:"Bravo Depot"}}`, 'everything', `NOT:{${ALPHA},OR:{${BRAVO}}}`),
    ],
  },
  {
    id: 'joined-twice',
    match: { test: 'joinedTwice' },
    reason: 'NetBox tests both conditions on `<key>` against the same related row.',
    fix: 'For one row that meets both, put them in one `<key>`. For "has A and has B" write `NOT: {NOT: {<key>: A}, OR: {NOT: {<key>: B}}}`; for "has A but not B", `NOT: {NOT: {<key>: A}, OR: {<key>: B}}`. In REST, a list of tags means all of them.',
    proofs: [
      proof('site', `${GOLD},AND:{${MONITORED}}`, 'nothing', `NOT:{NOT:{${GOLD}},OR:{NOT:{${MONITORED}}}}`),
      proof('site', `${MONITORED},NOT:{${GOLD}}`, 'otherRows', `NOT:{NOT:{${MONITORED}},OR:{${GOLD}}}`),
    ],
  },
  {
    id: 'split-by-not',
    match: { below: 'NOT', test: 'splitByNot' },
    reason: 'Under NOT, NetBox tests each condition on `<key>` against any related row, not against the same one.',
    fix: 'Keep one condition on `<key>` under NOT, or read the matching rows without NOT and subtract them.',
    proofs: [proof('site', `NOT:{tags:{${bySlug('gold')},name:{exact:"Monitored"}}}`, 'otherRows', 'dcim/sites/')],
  },
  {
    id: 'not-inside-to-many',
    match: { path: /\.NOT$/, below: 'toMany' },
    reason: 'A NOT inside a relation to many rows means "has no such row", not "has another row".',
    fix: 'For "has none" put NOT outside the relation. For "has another", query the related list itself.',
    proofs: [proof('site', `tags:{NOT:{${bySlug('gold')}}}`, 'otherRows', 'tags:{slug:{regex:"^(?!gold$)"}}')],
  },
  {
    id: 'negation-inside-to-many',
    match: { path: /^(Interface\.kind|MACAddress\.primary)$/, value: /^(KIND_PHYSICAL|false)$/, below: 'toMany' },
    versions: { since: '4.4.1' },
    reason: 'NetBox builds `<key>: <value>` from a NOT, so here it means "has no row of the other kind".',
    fix: 'Query the related list itself with `<key>: <value>`, and select its parent.',
    proofs: [proof('device', 'interfaces:{kind:KIND_PHYSICAL}', 'otherRows', 'dcim/devices/?interfaces=true')],
  },
];
