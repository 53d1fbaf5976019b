import type { CustomField } from '@netbox-ts/catalog';
import { orIfForbidden } from '../../../base/forbidden.js';
import type { Row } from '../../../base/records.js';
import type { RequestOptions, Transport } from '../../../http/types.js';
import { readDefinitions } from './load.js';

/** Each list that defines something, and what it means that the token may not read it. */
const LISTS = {
  'custom-fields': 'custom field definitions, so custom fields are not typed',
  'custom-field-choices': 'the choices of custom fields, so select fields are typed as text',
  'computed-fields': 'computed field definitions, so computed fields are not typed',
  relationships: 'relationship definitions, so relationships are not typed',
};

/** The keys of the definitions that one read needs. */
export interface Wanted {
  readonly customFields: readonly string[];
  readonly relationships: readonly string[];
}

/**
 * The custom fields, computed fields and relationships that the token may read, and a sentence for each kind it may not.
 * With `wanted`, only those, and only the lists that hold them are read.
 */
export async function loadCustomFields(
  transport: Transport,
  request?: RequestOptions,
  wanted?: Wanted,
): Promise<{ fields: CustomField[]; hidden: string[] }> {
  const forbidden = new Set<string>();
  const read = async (list: keyof typeof LISTS, keys?: readonly string[]): Promise<Row[] | undefined> => {
    if (keys?.length === 0) return [];
    const rows = await orIfForbidden(readDefinitions(transport, `extras/${list}`, request), undefined);
    if (!rows) forbidden.add(list);
    return rows?.filter(({ key }) => keys?.includes(String(key)) ?? true);
  };
  const [custom = [], computed = [], relationships = []] = await Promise.all([
    read('custom-fields', wanted?.customFields),
    read('computed-fields', wanted && []),
    read('relationships', wanted?.relationships),
  ]);
  const hasChoices = custom.some(({ type }) => String(plainChoice(type)).endsWith('select'));
  const choices = hasChoices ? await read('custom-field-choices') : [];
  return {
    fields: [
      ...custom.map((row) => customField(row, choices)),
      ...computed.map(computedField),
      ...relationships.flatMap(sidesOf),
    ],
    hidden: Object.entries(LISTS).flatMap(([list, what]) =>
      forbidden.has(list) ? `The token may not read ${what}.` : [],
    ),
  };
}

/** The relationships of a type as one of its rows shows them, which takes no right to their definitions. */
export function relationshipsOn(label: string, shown: Readonly<Record<string, Row>>): CustomField[] {
  return Object.entries(shown).flatMap(([key, entry]) => {
    const typeOn = (side: string): unknown => (entry[side] as Row | undefined)?.object_type;
    const row = {
      ...entry,
      key,
      source_type: typeOn('source') ?? label,
      destination_type: typeOn('destination') ?? label,
      source_hidden: !entry.destination && !entry.peer,
      destination_hidden: !entry.source,
    };
    return sidesOf(row);
  });
}

function customField(row: Row, allChoices: readonly Row[] | undefined): CustomField {
  const type = String(plainChoice(row.type));
  const choices = allChoices?.filter((choice) => (choice.custom_field as Row).id === row.id);
  return {
    name: String(row.key),
    type,
    objectTypes: row.content_types as string[],
    filterLogic: plainChoice(row.filter_logic) as CustomField['filterLogic'],
    label: String(row.label),
    ...(type.endsWith('select') && choices && { choices: choices.map(({ value }) => String(value)).sort() }),
  };
}

function computedField({ key, label, content_type }: Row): CustomField {
  const objectTypes = [String(content_type)];
  return { name: String(key), type: 'computed', objectTypes, filterLogic: 'disabled', label: String(label) };
}

/** A relationship as each of its ends sees it. An end that hides it has neither its filter nor its objects. */
function sidesOf(row: Row): CustomField[] {
  const kind = String(plainChoice(row.type));
  const seenFrom = (near: string, far: string, side: NonNullable<CustomField['far']>): CustomField[] => {
    if (row[`${near}_hidden`]) return [];
    const [objectTypes, target] = [[String(row[`${near}_type`])], String(row[`${far}_type`])];
    const label = String(row.label);
    return [
      { name: String(row.key), type: 'relationship', objectTypes, filterLogic: 'exact', label, target, far: side },
    ];
  };
  if (kind.startsWith('symmetric'))
    return seenFrom('source', 'source', { side: 'peer', toMany: kind.endsWith('many') });
  return [
    ...seenFrom('source', 'destination', { side: 'destination', toMany: kind.endsWith('many') }),
    ...seenFrom('destination', 'source', { side: 'source', toMany: kind.startsWith('many') }),
  ];
}

function plainChoice(choice: unknown): unknown {
  return (choice as Row | null)?.value ?? choice;
}
