import type { CustomField } from '@netbox-ts/catalog';
import { didYouMean } from '../../../../common/graphql/refusal.js';
import type { Words } from '../../quirks.js';
import type { Condition } from '../condition.js';
import { childOf, itemsOf } from '../tree.js';
import type { Detector, KnownFields } from './detector.js';

/** A condition on `custom_field_data`. */
interface Use {
  readonly name: string;
  /** The keys of the path after the field's name. */
  readonly keys: readonly string[];
  /** Such as `string_lookup`. */
  readonly lookup: string;
  readonly operators: readonly Condition[];
  readonly field: CustomField | null | undefined;
  readonly known: KnownFields;
}

const TEXT = /^(text|longtext|url|select|date|datetime)$/;
const NUMBER = /^(int|float)_comparison_lookup\./;

/** By type of field: the lookups and operators that can match it, and the one to advise. */
const WORKING: Readonly<Record<string, readonly [RegExp, string]>> = {
  integer: [NUMBER, '`int_comparison_lookup`'],
  decimal: [NUMBER, '`float_comparison_lookup`'],
  object: [NUMBER, "`int_comparison_lookup` with the object's id"],
  boolean: [/^boolean_lookup\./, '`boolean_lookup`'],
  multiselect: [/^string_lookup\.((i_)?(contains|regex))$/, '`string_lookup: {contains: "value"}`'],
  multiobject: [/^string_lookup\.(i_)?regex$/, 'the REST filter on the custom field'],
};
const WORKING_ON_TEXT = [/^(string|date|datetime|time)_lookup\./, '`string_lookup`'] as const;

function onUse(judge: (use: Use) => Words | boolean | undefined): Detector {
  return (condition, { customFields }) => {
    const known = customFields?.get(condition.model.name);
    const path = childOf(condition, 'path')?.value;
    const [lookup] = childOf(condition, 'lookup')?.children ?? [];
    if (!known || !lookup || typeof path !== 'string') return false;
    const [name = '', ...keys] = path.split('__');
    const verdict = judge({
      name,
      keys,
      lookup: lookup.key,
      operators: lookup.children,
      field: known.get(name),
      known,
    });
    return verdict && { name, ...(verdict !== true && verdict) };
  };
}

export const unknownCustomField: Detector = onUse(
  ({ field, name, known }) => field === undefined && { nearest: didYouMean(name.replace(/^cf_/, ''), known.keys(), 2) },
);

export const untypedCustomField: Detector = onUse(({ field }) => field === null);

export const pathIntoPlainValue: Detector = onUse(({ field, keys }) => {
  if (!field || field.type === 'json' || keys.length === 0) return false;
  return !(field.type.startsWith('multi') && /^\d+$/.test(keys.join('__')));
});

export const wrongCustomLookup: Detector = onUse(({ field, keys, lookup, operators }) => {
  if (!field || keys.length > 0) return false;
  const [works, form] = TEXT.test(field.type) ? WORKING_ON_TEXT : (WORKING[field.type] ?? []);
  if (!works || !form) return false;
  return operators.some(({ key }) => !works.test(`${lookup}.${key}`)) && { type: field.type, form };
});

export const containsOnText: Detector = onUse(
  ({ field, operators }) => TEXT.test(field?.type ?? '') && operators.some(({ key }) => key === 'contains'),
);

export const unknownChoice: Detector = onUse(({ field, operators }) => {
  const choices = field?.choices;
  if (!choices) return false;
  const values = operators.filter(({ key }) => /^(exact|in_list|contains)$/.test(key)).flatMap(itemsOf);
  const value = values.find(
    (each): each is string => typeof each === 'string' && each !== '' && !choices.includes(each),
  );
  return value !== undefined && { value, nearest: didYouMean(value, choices) };
});

export const comparesInstantsAsText: Detector = onUse(({ field }) => field?.type === 'datetime');
