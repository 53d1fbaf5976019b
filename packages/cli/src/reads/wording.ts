import { print, rewordError, type Text } from '@netbox-ts/shared/reword';
import type { NetBoxError } from 'netbox-ts/core/public';
import { CONNECTION_FLAGS } from '../failure.js';
import { isInValue, respell } from './respell.js';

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
  [/Leave it out of objectTypes, or pass partial: true/g, 'Name the others in --types, or pass --partial'],
  [/the type's description lists/g, 'netbox-ts describe lists'],
  [/Use the bare key with a list/g, 'Repeat the bare key'],
  [/,? or send the key in unchecked[^.]*/g, ''],
  [/; an empty object stands for any row/g, ''],
  [/\buse OR with/g, 'use OR in --filters, with'],
  [/\b([Ss])elect (\w+|the field)( in fields)?(?= and test| for its)/g, '$1elect $2 with --fields'],
];

/** How the caller wrote the conditions. Advice on a GraphQL document is already in its language. */
export type Dialect = 'arguments' | 'graphql';

export function errorText(error: NetBoxError, dialect: Dialect): string {
  // In a document, the keys are the caller's own paths and aliases.
  if (dialect === 'graphql')
    return rewordError(error, { names: NAMES }, { operationName: NAMES.operationName }).message;
  const { issues, message } = rewordError(error, { names: NAMES }, FLAGS);
  return issues.reduce((text, { fix }) => text.replace(fix, () => adviceText(fix)), message);
}

export function warningText(warning: Text, dialect: Dialect): string {
  const worded = print(warning, { names: NAMES });
  // A warning begins with its key and a colon, which is no filter.
  const [, key = '', advice = worded] = /^([\w.]+: )(.*)$/s.exec(worded) ?? [];
  return dialect === 'arguments' ? key + adviceText(advice) : worded;
}

export function adviceText(advice: string): string {
  const reworded = PHRASES.reduce(
    (text, [phrase, own]) =>
      text.replace(phrase, (words, ...more) => {
        const at = more.at(-2) as number;
        return isInValue(text, at) ? words : own.replace(/\$(\d)/g, (_, group) => more[group - 1]);
      }),
    advice,
  );
  return respell(reworded);
}
