import { type FilterRule, isSubstring, type TypeModel } from '@netbox-ts/catalog';
import * as z from 'zod';
import type { Issue } from '../base/netbox-error.js';
import { checkOptionKeys, refuse } from '../base/options.js';
import { isPlainObject } from '../base/records.js';
import { show } from '../base/show.js';
import { checkQuery } from '../query/check.js';
import { unknownKey } from '../query/filters/unknown-key.js';
import { PATH_CHECKS } from '../query/path-checks.js';
import { Scope } from '../query/scope.js';

type JsonSchema = z.core.JSONSchema.JSONSchema;

const VALUES: Partial<Record<FilterRule['kind'], JsonSchema>> = {
  boolean: { type: 'boolean' },
  integer: { type: 'integer' },
  id: { type: 'integer' },
  decimal: { type: 'number' },
  date: { type: 'string', format: 'date' },
  datetime: { type: 'string', format: 'date-time' },
};
/** Only the server knows the type of a custom field that is not in the catalog. */
const CUSTOM_VALUE: JsonSchema = { anyOf: [{ type: 'string' }, { type: 'number' }, { type: 'boolean' }] };

const wholeSchemas = new WeakMap<TypeModel, z.ZodType>();

export function filterSchemaOf(type: TypeModel, options: unknown): z.ZodType {
  checkOptionKeys(options, ['pick'], 'filterSchema');
  const { pick } = (options ?? {}) as { pick?: string[] };
  if (pick !== undefined) {
    refuse('filterSchema', pickIssues(type, pick));
    return schemaOf(type, [...pick]);
  }
  const schema = wholeSchemas.get(type) ?? schemaOf(type);
  wholeSchemas.set(type, schema);
  return schema;
}

/**
 * The client's own check judges the value, and zod's metadata describes it as JSON Schema. A zod object would copy the
 * value before the check sees it, and refuse in its own words.
 */
function schemaOf(type: TypeModel, pick?: readonly string[]): z.ZodType {
  const custom = (type.customFields ?? []).flatMap((field) => [
    ...type.model.dialect.customFilters(field, type.model.version).filters,
  ]);
  const rules = new Map([...type.filters, ...custom]);
  const properties = Object.fromEntries((pick ?? [...rules.keys()]).map((key) => [key, propertyOf(rules.get(key))]));
  return z
    .unknown()
    .superRefine((filters, context) => {
      const scope = new Scope(undefined, undefined, PATH_CHECKS);
      checkQuery(type, { filters }, scope);
      if (pick && isPlainObject(filters)) checkPicked(filters, pick, scope);
      for (const { key, reason, fix } of scope.issues) {
        context.addIssue({ code: 'custom', path: key === 'filters' ? [] : [key], message: `${reason} ${fix}` });
      }
    })
    .meta({ type: 'object', properties, additionalProperties: !pick });
}

function pickIssues(type: TypeModel, pick: unknown): Issue[] {
  if (!Array.isArray(pick) || !pick.every((key) => typeof key === 'string')) {
    return [{ key: 'pick', reason: `${show(pick)} is not a list of keys.`, fix: "Give one such as ['name']." }];
  }
  const isCustom = (key: string): boolean => key.startsWith('cf_') && new Scope().defers(type, key, '');
  return pick
    .filter((key) => !type.filters.has(key) && !isCustom(key))
    .map((key) => ({ key, ...unknownKey(type, key) }));
}

/** Refuses what the client would take but the narrowed type does not have: other keys, and conditions on a relation. */
function checkPicked(filters: Record<string, unknown>, pick: readonly string[], scope: Scope): void {
  for (const [key, value] of Object.entries(filters)) {
    if (scope.isFull || scope.issues.some((issue) => issue.key === key)) continue;
    if (!pick.includes(key)) {
      scope.add('', { key, reason: 'This key is not offered here.', fix: `The keys: ${pick.join(', ')}.` });
    } else if (isPlainObject(value)) {
      scope.add('', { key, reason: 'Nested conditions are not offered here.', fix: 'Give a value.' });
    }
  }
}

function propertyOf(rule: FilterRule | undefined): JsonSchema {
  if (!rule) return CUSTOM_VALUE;
  const { label, list, target, takesNull } = rule;
  const one = itemOf(rule);
  const description = [
    label && `${label.replace(/\.$/, '')}.`,
    target && `Takes the ${target.by} of ${target.type}.`,
    list === 'all' && 'A list means all of its values.',
    takesNull && "'null' means unset.",
  ].filter(Boolean);
  return {
    ...(list === 'one' ? one : { anyOf: [...(one.anyOf ?? [one]), { type: 'array', items: one }] }),
    ...(description.length > 0 && { description: description.join(' ') }),
  };
}

function itemOf({ kind, choices, closedChoices, lookup, takesNull }: FilterRule): JsonSchema {
  const isText = closedChoices && (isSubstring(lookup) || lookup.endsWith('ie'));
  const value: JsonSchema =
    kind === 'choice' && choices?.length && !isText
      ? { type: typeof choices[0] === 'number' ? 'integer' : 'string', enum: [...choices] }
      : (VALUES[kind] ?? { type: 'string' });
  if (!takesNull || (value.type === 'string' && !value.enum && !value.format)) return value;
  if (value.type === 'string' && value.enum) return { ...value, enum: [...value.enum, 'null'] };
  return { anyOf: [value, { type: 'string', enum: ['null'] }] };
}
