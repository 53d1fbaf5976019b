import {
  customFieldFilters,
  endsIn,
  type FilterRule,
  farLabel,
  noteText,
  relationsOf,
  type TypeModel,
} from '@netbox-ts/catalog';
import { checkSignal } from '../base/abort.js';
import { checkOptionKeys } from '../base/options.js';
import type { Backend } from '../engine/backend.js';
import type { FilterDescription, TypeDescription } from './types/description.js';

/** With `brief`, the filters and the custom fields are left out, which saves the requests for their definitions. */
export async function describe(
  backend: Backend,
  name: unknown,
  options: { signal?: AbortSignal | undefined; brief?: boolean | undefined } = {},
): Promise<TypeDescription> {
  checkOptionKeys(options, ['signal', 'brief'], 'describe');
  const signal = checkSignal(options.signal);
  const { type } = await backend.served(name, signal);
  const { brief } = options;
  const definitions = !brief && type.fields.has('custom_fields') ? await backend.customFields({ signal }) : [];
  // A copy, so that no caller can change the rules through it.
  return structuredClone({
    objectType: type.label,
    endpoint: type.endpoint,
    fields: [...type.fields].map(([name, { kind, target, choices, sortable, notes }]) => ({
      name,
      kind,
      ...(target && { target }),
      ...(choices && { choices }),
      sortable,
      ...(endsIn(type, name) && { holds: endsIn(type, name) }),
      ...(notes && { note: noteText({ notes }) }),
    })),
    filters: brief ? [] : filtersOf(type),
    refused: [...type.refused].map(([name, refusal]) => ({ name, ...refusal, fix: String(refusal.fix) })),
    customFields: definitions
      .filter((field) => field.objectTypes.includes(type.label))
      .map((field) => {
        const { filters } = customFieldFilters(field, type.model.version);
        const note = noteText(filters.get(`cf_${field.name}`));
        return { ...field, filters: [...filters.keys()], ...(note && { note }) };
      }),
    relations: [...relationsOf(type, definitions).values()].map((relation) => ({
      name: relation.name,
      toMany: relation.toMany,
      targets: relation.links.map((link) => farLabel(relation, link)),
      ...(relation.typeField && { typeField: relation.typeField }),
    })),
    related: [...type.actions],
  });
}

function filtersOf({ filters }: TypeModel): FilterDescription[] {
  const rules = [...filters.values()];
  const standsAlone = ({ base, lookup }: FilterRule): boolean => !lookup || !filters.has(base);
  return rules.filter(standsAlone).map((rule) => {
    const { key, kind, list, takesNull, choices, target, needs } = rule;
    const notes = [
      noteText(rule),
      needs && `${needs.reason} ${needs.fix}`,
      list === 'all' && 'A list means all of its values.',
    ].filter(Boolean);
    return {
      name: key,
      kind,
      lookups: rules.flatMap(({ base, lookup }) => (base === key && lookup ? lookup : [])),
      takesList: list !== 'one',
      takesNull,
      ...(choices && { choices }),
      ...(target && { target }),
      ...(notes.length > 0 && { note: notes.join(' ') }),
    };
  });
}
