import type { CustomField } from '../catalog.js';
import type { FilterKind, FilterRule, FilterSet, Refusal } from '../model.js';
import { applyQuirks, quirksFor } from '../quirks/apply.js';
import { QUIRKS } from '../quirks/table.js';
import { compareVersions } from '../version.js';

const TEXT_LOOKUPS = ['n', 'ic', 'nic', 'ie', 'nie', 'isw', 'nisw', 'iew', 'niew', 'empty'];
const NUMBER_LOOKUPS = ['n', 'gt', 'gte', 'lt', 'lte', 'empty'];

/** Django reads such a name as a lookup. */
const LOOKUP_NAME =
  /^(\d+|i?(exact|contains|startswith|endswith|regex)|contained_by|has_(any_)?keys?|[gl]te?|in|range|isnull)$/;

const KINDS: Record<string, FilterKind> = {
  text: 'text',
  longtext: 'text',
  url: 'text',
  integer: 'integer',
  decimal: 'decimal',
  boolean: 'boolean',
  date: 'date',
  datetime: 'datetime',
  select: 'choice',
  multiselect: 'choice',
  object: 'id',
  multiobject: 'id',
};

/** The `cf_*` keys of one custom field on one release, accepted or refused. */
export function customFieldFilters(field: CustomField, version: string): FilterSet {
  const set = { filters: new Map<string, FilterRule>(), refused: new Map<string, Refusal>() };
  const key = `cf_${field.name}`;
  const kind = Object.hasOwn(KINDS, field.type) ? KINDS[field.type] : undefined;
  const isLoose = kind === 'text' && field.filterLogic === 'loose';
  const rule: FilterRule = {
    key,
    base: key,
    lookup: '',
    kind: kind ?? 'text',
    list: kind === 'boolean' ? 'one' : 'any',
    takesNull: true,
    ...(!kind && { isJson: true }),
    ...(field.choices && { choices: field.choices, closedChoices: true }),
    ...(field.target && { target: { type: field.target, by: 'id' }, unverified: true }),
    ...(field.label && { label: field.label }),
  };
  const regex = compareVersions(version, '4.3.5') >= 0 ? ['regex', 'iregex'] : [];
  const isUnfilterable = !kind || field.filterLogic === 'disabled' || LOOKUP_NAME.test(field.name);
  const hasNoOrder = kind === 'boolean' || field.type === 'multiobject' || (kind === 'id' && isUnfilterable);
  const others = hasNoOrder ? ['n', 'empty'] : NUMBER_LOOKUPS;
  const lookups = kind === 'text' || kind === 'choice' ? [...TEXT_LOOKUPS, ...regex] : others;
  const custom = isUnfilterable ? 'unfilterable' : isLoose ? 'loose' : field.type;
  applyQuirks(set, rule, lookups, { custom }, quirksFor(QUIRKS, undefined, version));
  return set;
}
