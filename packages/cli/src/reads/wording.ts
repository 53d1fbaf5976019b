import { print, rewordError, type Spelling, type Text } from '@netbox-ts/shared/reword';
import type { NetBoxError } from 'netbox-ts/core/public';
import { CONNECTION_FLAGS } from '../failure.js';
import { asArguments } from './condition-words.js';

/** The client's options that are flags here: those of the same name, and the others. */
const FLAGS: Readonly<Record<string, string>> = {
  ...Object.fromEntries(
    'avg by counts fields limit list max measure min offset sum'.split(' ').map((name) => [name, `--${name}`]),
  ),
  countDistinct: '--count-distinct',
  minCount: '--min-count',
  minPercent: '--min-percent',
  prefixLength: '--prefix-length',
  objectType: 'type',
  objectTypes: '--types',
  operationName: '--operation-name',
  ordering: '--sort',
};

const NAMES = {
  ...CONNECTION_FLAGS,
  operationName: '--operation-name',
  getById: 'netbox-ts get',
  getObjects: 'netbox-ts get',
  search: 'netbox-ts search',
  iterateGraphql: 'netbox-ts graphql --all',
};

const DOTTED = 'Use --fields, which takes dotted paths.';

const SHELL: Spelling = {
  names: NAMES,
  condition: asArguments,
  idioms: {
    'filters.brief': DOTTED,
    'filters.fields': 'Use --fields.',
    'filters.include': DOTTED,
    'filters.limit': 'Use --limit.',
    'filters.offset': 'Leave it out: every row is read.',
    'filters.ordering': 'Use --sort.',
    'filters.page': 'Leave it out: every row is read, unless --limit is set.',
    anyRow: '',
    description: 'netbox-ts describe',
    failedType: 'Name the others in --types, or pass --partial.',
    listOfValues: 'Repeat the bare key',
    OR: 'OR in --filters,',
    unchecked: '',
    withFields: ' with --fields',
  },
};

/** How the caller wrote the conditions. */
export type Dialect = 'arguments' | 'graphql';

export function errorText(error: NetBoxError, dialect: Dialect): string {
  // In a document, the keys are the caller's own paths and aliases.
  return rewordError(error, SHELL, dialect === 'graphql' ? { operationName: NAMES.operationName } : FLAGS).message;
}

export function adviceText(text: Text): string {
  return print(text, SHELL);
}
