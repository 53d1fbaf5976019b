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

/** The custom fields, computed fields and relationships that the token may read, and a sentence for each kind it may not. */
export async function loadCustomFields(
  transport: Transport,
  request?: RequestOptions,
): Promise<{ fields: CustomField[]; hidden: string[] }> {
  const lists = await Promise.all(
    Object.keys(LISTS).map((list) => orIfForbidden(readDefinitions(transport, `extras/${list}`, request), undefined)),
  );
  const [custom = [], choices, computed = [], relationships = []] = lists;
  return {
    fields: [
      ...custom.map((row) => customField(row, choices)),
      ...computed.map(computedField),
      ...relationships.flatMap(sidesOf),
    ],
    hidden: Object.values(LISTS).flatMap((what, at) => (lists[at] ? [] : `The token may not read ${what}.`)),
  };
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
