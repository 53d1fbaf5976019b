import {
  coerceInputValue,
  type GraphQLInputType,
  type GraphQLSchema,
  isNonNullType,
  typeFromAST,
  type VariableDefinitionNode,
} from 'graphql';
import type { Issue } from '../../../../base/netbox-error.js';
import { isPlainObject } from '../../../../base/records.js';
import type { Grammar } from '../grammar.js';
import { type Limits, MOST_ADVISED, MOST_NESTING } from '../limits.js';
import { pastLimit, placeOf, refusal, refuseAny, shortened } from '../refusal.js';
import { resolveValue, UNKNOWN, type Variables } from '../values.js';
import type { Operation } from './operation.js';
import { tooDeep } from './parse.js';

/** A copy as JSON would send it. A value that JSON would lose or round is refused; `undefined` stays. */
export function plainVariables(given: unknown, limits: Limits): Variables {
  if (given === undefined || given === null) return {};
  if (!isPlainObject(given)) {
    throw refusal([{ key: 'variables', reason: 'They are not a plain object.', fix: 'Pass them as { name: value }.' }]);
  }
  const issues: Issue[] = [];
  let count = 0;
  function plain(value: unknown, key: string, level: number): unknown {
    if (level > MOST_NESTING) throw tooDeep();
    if (++count > limits.maxValues) throw refusal([pastLimit('maxValues', limits)]);
    if (issues.length === MOST_ADVISED) throw refusal(issues);
    if (Number.isInteger(value) && !Number.isSafeInteger(value)) {
      const reason = 'A number above 2^53 is rounded, and would name another object.';
      return void issues.push({ key, reason, fix: 'Give it as text.' });
    }
    if (value == null || typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value))
      return value;
    if (typeof value === 'bigint') return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
    if (value instanceof Date && !Number.isNaN(value.getTime())) return value.toISOString();
    if (Array.isArray(value)) return Array.from(value, (item, index) => plain(item, `${key}.${index}`, level + 1));
    if (isPlainObject(value)) return entries(value, `${key}.`, level + 1);
    const what = typeof value === 'number' ? String(value) : `This ${(value as object).constructor?.name ?? 'value'}`;
    const reason = `${what} would be sent as null, as an empty object or not at all.`;
    const fix = 'Give text, a finite number, a valid Date, a list or a plain object.';
    return void issues.push({ key, reason, fix });
  }
  const entries = (object: Variables, prefix: string, level: number): Variables =>
    Object.fromEntries(Object.entries(object).map(([key, value]) => [key, plain(value, prefix + key, level)]));
  const variables = entries(given, '$', 0);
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

/** Validation looks at no values, so they are coerced here as the server would. */
export function coercionIssues(
  schema: GraphQLSchema,
  { node }: Operation,
  bound: Variables,
  grammar: Grammar,
): Issue[] {
  const issues: Issue[] = [];
  // Throwing is the only way to stop graphql-js, which looks for similar names at every unknown key.
  const enough = new Error('enough');
  function report(issue: Issue): void {
    if (issues.push(issue) === MOST_ADVISED) throw enough;
  }
  function coerce(definition: VariableDefinitionNode): void {
    const name = definition.variable.name.value;
    const type = typeFromAST(schema, definition.type) as GraphQLInputType;
    const value = bound[name];
    if (value === undefined && isNonNullType(type)) {
      const reason = `Variable "$${name}" of required type "${type}" was not provided.`;
      report({ key: `$${name}`, reason, fix: 'Give it a value.', ...placeOf(definition) });
    } else if (value !== UNKNOWN) {
      coerceInputValue(value, type, (path, _value, { message }) => {
        const fix = grammar.fixInValue(name, type, value, path);
        report({ key: [`$${name}`, ...path].join('.'), reason: shortened(message), fix, ...placeOf(definition) });
      });
    }
  }
  try {
    node.variableDefinitions?.forEach(coerce);
  } catch (error) {
    if (error !== enough) throw error;
  }
  return issues;
}
