import { list, proof } from './proofs.js';
import type { QuirkEntry } from './quirk.js';

/** Conditions that every release skips, answering as if they were not there. */
export const DROPPED: readonly QuirkEntry[] = [
  {
    id: 'null-condition',
    match: { test: 'isNull' },
    reason: 'NetBox skips a null condition and answers unfiltered.',
    fix: 'For rows without a value write `<form>`; for no condition leave `<key>` out.',
    proofs: [
      proof('device', 'tenant_id:null', 'everything', 'tenant:{name:{is_null:true}}'),
      proof('device', 'NOT:{site:{name:{exact:null}}}', 'everything'),
      { query: `query($t:ID=1)${list('device', 'tenant_id:$t')}`, variables: { t: null }, gives: 'everything' },
      { query: `query($t:ID=null)${list('device', 'tenant_id:$t')}`, gives: 'everything' },
    ],
  },
  {
    id: 'unset-condition',
    match: { test: 'isUnset' },
    reason: '<what> has no value, so NetBox would drop the condition.',
    fix: 'Give it a value or a default. For optional conditions, pass the whole filter as one variable and leave keys out.',
    proofs: [{ query: `query($t:ID)${list('device', 'tenant_id:$t')}`, gives: 'everything' }],
  },
  {
    id: 'empty-condition',
    match: { test: 'isEmpty' },
    reason: '`<key>` holds no condition, so NetBox would answer unfiltered.',
    fix: 'Put a condition in it, or leave `<key>` out.',
    proofs: [proof('device', 'name:{}', 'everything'), proof('device', 'NOT:{tenant:{}}', 'everything')],
  },
  {
    id: 'empty-list',
    match: { path: /^\w+\.(?!port_mappings$)\w+(\.contains)?$/, test: 'isEmptyList' },
    reason: 'NetBox takes an empty list here as no condition.',
    fix: 'Give at least one value, or leave `<key>` out.',
    proofs: [proof('ip_address', 'parent:[]', 'everything')],
  },
];
