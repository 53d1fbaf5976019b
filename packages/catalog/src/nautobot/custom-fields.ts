import type { CustomField } from '../catalog.js';
import type { FilterKind, FilterRule, FilterSet, Refusal } from '../model.js';
import { applyQuirks, quirksFor } from '../quirks/apply.js';
import { NAUTOBOT_QUIRKS } from './quirks/table.js';

const EQUALITY = ['n', 'isnull'];
const TEXT_LOOKUPS = [...EQUALITY, 'ic', 'nic', 'ie', 'nie', 'isw', 'nisw', 'iew', 'niew', 're', 'nre', 'ire', 'nire'];
const NUMBER_LOOKUPS = [...EQUALITY, 'gt', 'gte', 'lt', 'lte'];

/** The quirks give a meaning to the lookups that Nautobot lacks. */
const FORMS: Readonly<Record<string, { kind: FilterKind; lookups: readonly string[] }>> = {
  text: { kind: 'text', lookups: TEXT_LOOKUPS },
  url: { kind: 'text', lookups: TEXT_LOOKUPS },
  markdown: { kind: 'text', lookups: EQUALITY },
  json: { kind: 'text', lookups: EQUALITY },
  integer: { kind: 'integer', lookups: NUMBER_LOOKUPS },
  boolean: { kind: 'boolean', lookups: EQUALITY },
  date: { kind: 'date', lookups: NUMBER_LOOKUPS },
  datetime: { kind: 'datetime', lookups: NUMBER_LOOKUPS },
  select: { kind: 'choice', lookups: TEXT_LOOKUPS },
  'multi-select': { kind: 'choice', lookups: EQUALITY },
};

/** The `cf_*` keys of a custom field, or the `cr_*` key of a relationship's side. A computed field has none. */
export function customFilters(field: CustomField, version: string): FilterSet {
  const set = { filters: new Map<string, FilterRule>(), refused: new Map<string, Refusal>() };
  const { name, type, choices, label, filterLogic } = field;
  const side = sideRule(field);
  if (side) set.filters.set(side.key, side);
  const form = Object.hasOwn(FORMS, type) ? FORMS[type] : undefined;
  if (!form) return set;
  const key = `cf_${name}`;
  const rule: FilterRule = {
    key,
    base: key,
    lookup: '',
    kind: form.kind,
    list: form.kind === 'boolean' ? 'one' : 'any',
    takesNull: true,
    ...(label && { label }),
    ...(type === 'json' && { isJson: true }),
    ...(choices && { choices, closedChoices: true }),
  };
  const isJudged = filterLogic === 'disabled' || type === 'json';
  const lookups = isJudged && form.lookups === TEXT_LOOKUPS ? EQUALITY : form.lookups;
  const isLoose = form.kind === 'text' && filterLogic === 'loose';
  const custom = isJudged ? 'unfilterable' : `${isLoose ? 'loose ' : ''}${type}`;
  applyQuirks(set, rule, lookups, { custom }, quirksFor(NAUTOBOT_QUIRKS, undefined, version));
  return set;
}

function sideRule({ name, far, target, label, objectTypes, filterLogic }: CustomField): FilterRule | undefined {
  if (!far || !target || filterLogic === 'disabled') return undefined;
  const key = `cr_${name}__${far.side}`;
  const relation = objectTypes.includes(target) && far.side !== 'peer' ? `rel_${name}_${far.side}` : `rel_${name}`;
  const unset = far.toMany ? { [relation]: { none: {} } } : { NOT: { [relation]: {} } };
  return {
    key,
    base: key,
    lookup: '',
    kind: 'reference',
    list: 'any',
    target: { type: target, by: 'id' },
    // Only a side with several rows is asked for distinct ones, though the peers of a pair are found by two joins.
    ...(far.side === 'peer' && !far.toMany && { repeatsRows: true }),
    // `null` crashes Nautobot.
    takesNull: true,
    remedies: [{ values: /^null$/, ask: unset }],
    ...(label && { label }),
  };
}
