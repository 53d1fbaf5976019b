import { coerceInputValue, type GraphQLInputType, type GraphQLSchema, isNonNullType, typeFromAST } from 'graphql';
import type { Issue } from '../../../base/netbox-error.js';
import { isPlainObject } from '../../../base/records.js';
import { fixInValue, withRemedies } from '../advice/value.js';
import { placeOf, refusal, refuseAny } from '../refusal.js';
import { resolveValue, UNKNOWN, type Variables } from '../values.js';
import type { Operation } from './operation.js';

/** A copy in JSON's own terms. What JSON would turn into null or into an empty object is refused; `undefined` stays. */
export function plainVariables(given: unknown): Variables {
  if (given === undefined || given === null) return {};
  if (!isPlainObject(given)) {
    throw refusal([{ key: 'variables', reason: 'They are not a plain object.', fix: 'Pass them as { name: value }.' }]);
  }
  const issues: Issue[] = [];
  function plain(value: unknown, key: string): unknown {
    if (value == null || typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value))
      return value;
    if (typeof value === 'bigint') return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
    if (value instanceof Date && !Number.isNaN(value.getTime())) return value.toISOString();
    if (Array.isArray(value)) return Array.from(value, (item, index) => plain(item, `${key}.${index}`));
    if (isPlainObject(value)) return entries(value, `${key}.`);
    const what = typeof value === 'number' ? String(value) : `This ${(value as object).constructor?.name ?? 'value'}`;
    const reason = `${what} would be sent as null, as an empty object or not at all.`;
    const fix = 'Give text, a finite number, a valid Date, a list or a plain object.';
    return void issues.push({ key, reason, fix });
  }
  const entries = (object: Variables, prefix: string): Variables =>
    Object.fromEntries(Object.entries(object).map(([key, value]) => [key, plain(value, prefix + key)]));
  const variables = entries(given, '$');
  refuseAny(issues);
  return variables;
}

/** The value of each declared variable: the caller's, else its default. Without `given`, the default or UNKNOWN. */
export function bindVariables({ node }: Operation, given: Variables | undefined): Variables {
  return Object.fromEntries(
    (node.variableDefinitions ?? []).map(({ variable: { name }, defaultValue }) => {
      const own = given && Object.hasOwn(given, name.value) ? given[name.value] : undefined;
      if (own !== undefined) return [name.value, own];
      return [name.value, defaultValue ? resolveValue(defaultValue, {}) : given ? undefined : UNKNOWN];
    }),
  );
}

/** Validation looks at no values, so they are coerced here as NetBox would. */
export function coercionIssues(schema: GraphQLSchema, { node }: Operation, bound: Variables): Issue[] {
  return (node.variableDefinitions ?? []).flatMap((definition) => {
    const name = definition.variable.name.value;
    const type = typeFromAST(schema, definition.type) as GraphQLInputType;
    const value = bound[name];
    if (value === UNKNOWN) return [];
    if (value === undefined && isNonNullType(type)) {
      const reason = `Variable "$${name}" of required type "${type}" was not provided.`;
      return [{ key: `$${name}`, reason, fix: 'Give it a value.', ...placeOf(definition) }];
    }
    const issues: Issue[] = [];
    coerceInputValue(value, type, (path, _value, error) => {
      const key = [`$${name}`, ...path].join('.');
      const fix = withRemedies(fixInValue(name, type, value, path));
      issues.push({ key, reason: error.message, ...fix, ...placeOf(definition) });
    });
    return issues;
  });
}
