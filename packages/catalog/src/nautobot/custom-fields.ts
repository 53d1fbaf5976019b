import type { CustomField } from '../catalog.js';
import type { FilterKind, FilterRule, FilterSet, Refusal } from '../model.js';
import { applyQuirks, quirksFor } from '../quirks/apply.js';
import { NAUTOBOT_QUIRKS } from './quirks.js';

const TEXT_LOOKUPS = ['n', 'ic', 'nic', 'ie', 'nie', 'isw', 'nisw', 'iew', 'niew', 're', 'nre', 'ire', 'nire'];
const NUMBER_LOOKUPS = ['n', 'gt', 'gte', 'lt', 'lte'];

const FORMS: Readonly<Record<string, { kind: FilterKind; lookups: readonly string[] }>> = {
  text: { kind: 'text', lookups: TEXT_LOOKUPS },
  url: { kind: 'text', lookups: TEXT_LOOKUPS },
  markdown: { kind: 'text', lookups: [] },
  integer: { kind: 'integer', lookups: NUMBER_LOOKUPS },
  boolean: { kind: 'boolean', lookups: [] },
  date: { kind: 'date', lookups: NUMBER_LOOKUPS },
  datetime: { kind: 'datetime', lookups: NUMBER_LOOKUPS },
  select: { kind: 'choice', lookups: TEXT_LOOKUPS },
  'multi-select': { kind: 'choice', lookups: ['n'] },
};

/** The `cf_*` keys of a custom field, or the `cr_*` key of a relationship's side. A computed field has none. */
export function customFilters(field: CustomField, version: string): FilterSet {
  const set = { filters: new Map<string, FilterRule>(), refused: new Map<string, Refusal>() };
  const { name, type, far, target, choices, label, filterLogic } = field;
  const common = { lookup: '', takesNull: false, ...(label && { label }) };
  if (far && target && filterLogic !== 'disabled') {
    const key = `cr_${name}__${far.side}`;
    const named = { target: { type: target, by: 'id' }, repeatsRows: true };
    set.filters.set(key, { ...common, ...named, key, base: key, kind: 'uuid', list: 'any' });
  }
  const form = Object.hasOwn(FORMS, type) && filterLogic !== 'disabled' ? FORMS[type] : undefined;
  if (!form) return set;
  const key = `cf_${name}`;
  const rule: FilterRule = {
    ...common,
    key,
    base: key,
    kind: form.kind,
    list: form.kind === 'choice' ? 'any' : 'one',
    ...(choices && { choices, closedChoices: true }),
  };
  const custom = form.kind === 'text' && filterLogic === 'loose' ? 'loose' : type;
  applyQuirks(set, rule, form.lookups, { custom }, quirksFor(NAUTOBOT_QUIRKS, undefined, version));
  return set;
}
