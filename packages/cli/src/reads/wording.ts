import { reword } from '@netbox-ts/shared/reword';
import type { NetBoxError, Remedy } from 'netbox-ts/core/public';
import { CONNECTION_FLAGS } from '../failure.js';
import { respell } from './respell.js';

/** The client's options that are flags here. */
const FLAGS: Readonly<Record<string, string>> = {
  by: '--by',
  fields: '--fields',
  limit: '--limit',
  max: '--max',
  measure: '--measure',
  min: '--min',
  minCount: '--min-count',
  objectType: 'type',
  objectTypes: '--types',
  operationName: '--operation-name',
  ordering: '--sort',
  sum: '--sum',
};

const NAMES = {
  ...CONNECTION_FLAGS,
  operationName: '--operation-name',
  getById: 'netbox-ts get',
  getObjects: 'netbox-ts get',
  search: 'netbox-ts search',
  iterateGraphql: 'netbox-ts graphql --all',
};

/** Advice that names the client's options without a remedy to say so. */
const PHRASES: readonly (readonly [RegExp, string])[] = [
  [/\bordering is an option: put it beside filters, not inside/g, 'Use --sort'],
  [/\b(limit|fields) is an option: put it beside filters, not inside/g, 'Use --$1'],
  [/\b(brief|include) is an option: put it beside filters, not inside/g, 'Use --fields, which takes dotted paths'],
  [/offset is an option: put it beside filters, not inside/g, 'Leave it out: every row is read'],
  [/Use the options limit and offset, beside filters/g, 'Leave it out: every row is read, unless --limit is set'],
  [/Leave it out of objectTypes, or pass partial=true/g, 'Name the others in --types, or pass --partial'],
  [/the type's description lists/g, 'netbox-ts describe lists'],
  [/Use the bare key with a list/g, 'Repeat the bare key'],
  [/,? or send the key in unchecked[^.]*/g, ''],
  [/; an empty object stands for any row/g, ''],
  [/\buse OR with/g, 'use OR in --filters, with'],
  [/\b([Ss])elect (\w+|the field)( in fields)?(?= and test| for its)/g, '$1elect $2 with --fields'],
];

/** How the caller wrote the conditions. Advice on a GraphQL document is already in its language. */
export type Dialect = 'arguments' | 'graphql';

export function errorText({ message, issues, remedies }: NetBoxError, dialect: Dialect): string {
  let text = message;
  for (const { key, reason, fix } of issues) {
    // `limit=5` is refused as a filter, under the key that the option has too.
    const flag = Object.hasOwn(FLAGS, key) && !reason.includes('no such filter') ? FLAGS[key] : key;
    text = text.replace(`\n- ${key}: `, () => `\n- ${flag}: `);
    if (dialect === 'arguments' && fix) text = text.replace(`${reason} ${fix}`, () => `${reason} ${adviceText(fix)}`);
  }
  return reword(text, remedies, NAMES);
}

export function warningText(warning: string, remedies: readonly Remedy[] | undefined, dialect: Dialect): string {
  // A warning begins with its key and a colon, which is no filter.
  const [, key = '', advice = warning] = /^([\w.]+: )(.*)$/s.exec(warning) ?? [];
  return reword(dialect === 'arguments' ? key + adviceText(advice) : warning, remedies, NAMES);
}

export function adviceText(advice: string): string {
  return PHRASES.reduce((text, [phrase, own]) => text.replace(phrase, own), respell(advice));
}
