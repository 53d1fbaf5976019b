import {
  advice,
  type FilterRule,
  farLabel,
  joined,
  noteText,
  printed,
  relationsOf,
  type Text,
  type TypeModel,
} from '@netbox-ts/catalog';
import { endsIn } from '@netbox-ts/catalog/values';
import { checkSignal } from '../base/abort.js';
import { checkOptionKeys } from '../base/options.js';
import type { Backend } from '../engine/backend.js';
import { familyFilters } from '../query/filters/remedies.js';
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
  return {
    objectType: type.label,
    endpoint: type.endpoint,
    fields: [...type.fields].map(([name, { kind, target, choices, sortable, notes }]) =>
      noted(
        {
          name,
          kind,
          ...(target && { target }),
          ...(choices && { choices }),
          sortable,
          ...(endsIn(type, name) && { holds: endsIn(type, name) }),
        },
        noteText({ notes }),
      ),
    ),
    filters: brief
      ? []
      : [
          ...filtersOf(type),
          ...[...type.families.keys()].flatMap((prefix) =>
            filtersOf({ ...type, filters: familyFilters(type, `${prefix}NAME`) ?? new Map() }),
          ),
        ],
    refused: [...type.refused].map(([name, { reason, fix }]) => printed({ name, reason, fix: String(fix) }, { fix })),
    customFields: definitions
      .filter((field) => field.objectTypes.includes(type.label))
      .map((field) => {
        const { filters } = type.model.dialect.customFilters(field, type.model.version);
        return noted({ ...field, filters: [...filters.keys()] }, noteText(filters.get(`cf_${field.name}`)));
      }),
    relations: [...relationsOf(type, definitions).values()].map((relation) => ({
      name: relation.name,
      toMany: relation.toMany,
      targets: relation.links.map((link) => farLabel(relation, link)),
      ...(relation.typeField && { typeField: relation.typeField }),
    })),
    related: [...type.actions],
  };
}

/** A copy, so that no caller can change the rules through it. */
function noted<Entry extends object>(entry: Entry, note: Text | undefined): Entry & { note?: string } {
  return printed({ ...structuredClone(entry), ...(note && { note: String(note) }) }, { note });
}

function filtersOf({ filters }: TypeModel): FilterDescription[] {
  const rules = [...filters.values()];
  const standsAlone = ({ base, lookup }: FilterRule): boolean => !lookup || !filters.has(base);
  return rules.filter(standsAlone).map((rule) => {
    const { key, kind, list, takesNull, choices, target, needs } = rule;
    const notes = [
      noteText(rule),
      needs && advice`${needs.reason} ${needs.fix}`,
      list === 'all' && 'A list means all of its values.',
    ].filter(Boolean);
    return noted(
      {
        name: key,
        kind,
        lookups: rules.flatMap(({ base, lookup }) => (base === key && lookup ? lookup : [])),
        takesList: list !== 'one',
        takesNull,
        ...(choices && { choices }),
        ...(target && { target }),
      },
      notes.length > 0 ? joined(notes, ' ') : undefined,
    );
  });
}
