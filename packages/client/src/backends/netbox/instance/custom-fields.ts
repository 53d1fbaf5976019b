import type { CustomField } from '@netbox-ts/catalog';
import { orIfForbidden } from '../../../base/forbidden.js';
import type { Row } from '../../../base/records.js';
import type { RequestOptions, Transport, UrlParameters } from '../../../http/types.js';
import { readDefinitions } from './definitions.js';

interface Definition {
  name: string;
  label: string;
  type: { value: string };
  object_types: string[];
  filter_logic: { value: CustomField['filterLogic'] };
  related_object_type: string | null;
  choice_set: { id: number } | null;
}

/** The definitions that the token may read, all or those with given names, and a sentence for each thing it may not. */
export async function loadCustomFields(
  transport: Transport,
  request?: RequestOptions,
  names: readonly string[] = [],
): Promise<{ fields: CustomField[]; hidden: string[] }> {
  const read = (path: string, query: UrlParameters): Promise<Row[] | undefined> =>
    orIfForbidden(readDefinitions(transport, path, query, request), undefined);
  const byName: UrlParameters = names.map((name) => ['name', name]);
  const definitions = (await read('extras/custom-fields', byName)) as Definition[] | undefined;
  if (!definitions)
    return { fields: [], hidden: ['The token may not read custom field definitions, so custom fields are not typed.'] };

  const setIds = [...new Set(definitions.flatMap(({ choice_set }) => choice_set?.id ?? []))];
  const onlyThese: UrlParameters = names.length > 0 ? setIds.map((id) => ['id', String(id)]) : [];
  const sets = setIds.length > 0 ? await read('extras/custom-field-choice-sets', onlyThese) : [];
  return {
    fields: definitions.map((definition) => fieldOf(definition, sets)),
    hidden: sets ? [] : ['The token may not read choice sets, so select fields are typed as text.'],
  };
}

function fieldOf(definition: Definition, sets: Row[] | undefined): CustomField {
  const choiceSet = sets?.find(({ id }) => id === definition.choice_set?.id);
  const { name, label, type, object_types, filter_logic, related_object_type } = definition;
  // A set built on a base list, such as airport codes, has thousands of choices that the row does not show.
  const pairs = choiceSet && !choiceSet.base_choices ? (choiceSet.extra_choices as string[][] | null) : undefined;
  return {
    name,
    type: type.value,
    objectTypes: object_types,
    filterLogic: filter_logic.value,
    ...(label && { label }),
    ...(pairs && { choices: pairs.map(([value]) => String(value)) }),
    ...(related_object_type && { target: related_object_type }),
  };
}
