import { ANY, advice, condition, type Refusal, type TypeModel, useWhere } from '@netbox-ts/catalog';
import { nearestAdvice } from '../../base/nearest.js';
import { isPlainObject } from '../../base/records.js';
import { show } from '../../base/show.js';
import type { Column, Path } from '../paths/path.js';
import { pathFinder, readingOf } from '../paths/reading.js';
import { scaleOf } from '../paths/scale.js';
import type { Join } from '../query.js';
import type { Position } from '../scope.js';
import { operandOf, SCALES, scaleFor } from './operands.js';
import { OPERATORS, type Operator, type Scalar, type Test } from './test.js';

const MOST_PATHS = 50;
const MOST_VALUES = 100_000;

/** What callers write for an operator, from the server's lookups and from other query languages. */
const GUESSES: Readonly<Record<string, Operator>> = {
  eq: 'equals',
  exact: 'equals',
  is: 'equals',
  n: 'not',
  ne: 'not',
  neq: 'not',
  nin: 'notIn',
  ge: 'gte',
  le: 'lte',
  ic: 'contains',
  like: 'contains',
  includes: 'contains',
  has: 'equals',
  isw: 'startsWith',
  iew: 'endsWith',
  empty: 'isNull',
  exists: 'isNull',
};

/** Checks the value of a `WHERE`, without I/O. Problems go to the scope. */
export function checkWhere(type: TypeModel, given: unknown, position: Position): Join[] {
  const { scope, path: prefix } = position;
  const entries = isPlainObject(given) ? Object.entries(given) : undefined;
  if (!entries || entries.length > MOST_PATHS) {
    const reason = entries ? `It has more than ${MOST_PATHS} paths.` : `${show(given)} is not a plain object.`;
    const fix = advice`Give paths with their tests, as in ${condition({ WHERE: { id: { gt: 48 } } })}.`;
    scope.add('', { key: prefix.slice(0, -1), reason, fix });
    return [];
  }
  const resolve = pathFinder(type, scope);
  const tests = entries.flatMap(([text, value]) => {
    const key = text.slice(0, 200);
    const path = scope.isFull ? undefined : (logicRefusal(key) ?? pathAt(text, resolve));
    const found = operationsIn(value).map((each) => {
      if (!path) return scope.isFull ? undefined : unknownOperator(key, each[0]);
      return 'reason' in path ? path : testOf(path, each, resolve, scope.now);
    });
    for (const each of new Set(found)) if (each && 'reason' in each) scope.add(prefix, { key, ...each });
    return found.filter((each): each is Test => each !== undefined && !('reason' in each));
  });
  if (tests.length === 0) return [];
  const paths = tests.flatMap(({ path, against }) => ('steps' in against ? [path, against] : [path]));
  return [{ is: 'where', tests, query: readingOf(type, paths, position) }];
}

function logicRefusal(key: string): Refusal | undefined {
  const fix = `Put ${key} beside WHERE, with a WHERE in each of its conditions.`;
  return /^(OR|AND|NOT)$/.test(key) ? { reason: 'WHERE takes only paths.', fix } : undefined;
}

type Resolve = ReturnType<typeof pathFinder>;

/** The path, or why there is none. Callers often end one with an operator, as filters do, or with a word for `$count`. */
function pathAt(text: string, resolve: Resolve): ReturnType<Resolve> {
  const found = resolve(text);
  const [, start = '', word = ''] = /^(.{1,200})(?:__|\.)([A-Za-z]+)$/.exec(text) ?? [];
  if (!start || !found || !('reason' in found)) return found;
  const isCount = /^(count|length|size)$/.test(word);
  const meant = resolve(isCount ? `${start}.$count` : start);
  if (!meant || 'reason' in meant) return found;
  if (isCount) return { ...found, fix: `Write ${meant.name}.` };
  const operator = SCALES[scaleOf(meant)].operators.find((each) => each === word || each === GUESSES[word]);
  return operator ? { ...found, fix: useWhere(start, { [operator]: ANY }) } : found;
}

/** A bare value is `equals`. */
function operationsIn(value: unknown): [string, unknown][] {
  if (!isPlainObject(value) || 'path' in value) return [['equals', value]];
  return Object.keys(value).length > 0 ? Object.entries(value).slice(0, OPERATORS.length + 1) : [['', undefined]];
}

function testOf(
  path: Path,
  [name, given]: [string, unknown],
  resolve: Resolve,
  now: number,
): Test | Refusal | undefined {
  const scale = scaleFor(path, name);
  const { what, operators } = SCALES[scale];
  const named = operators.find((each) => each === name);
  if (!named) return operatorRefusal(name, path, what, operators);
  const isNegated = named === 'not' || named === 'notIn';
  const isList = named === 'in' || named === 'notIn';
  const test = { path, scale, operator: isNegated || named === 'equals' ? 'in' : named, isNegated } as const;
  if (named === 'isNull') {
    const reason = `isNull takes true or false, and not ${show(given)}.`;
    return typeof given === 'boolean' ? { ...test, against: [given] } : { reason, fix: 'Give one of the two.' };
  }
  if (isPlainObject(given)) {
    if (Object.keys(given).join() !== 'path' || typeof given.path !== 'string')
      return {
        reason: `${show(given)} is not a value.`,
        fix: "For another field of the row, give { path: 'its.path' }.",
      };
    const other = resolve(given.path);
    if (!other || 'reason' in other) return other;
    return mismatch(path, other) ?? { ...test, scale: scale === 'any' ? scaleOf(other) : scale, against: other };
  }
  if (isList && !(Array.isArray(given) && given.length <= MOST_VALUES)) {
    const fix = `Give one, or use ${isNegated ? 'not' : 'equals'}.`;
    return { reason: `${named} takes a list of up to ${MOST_VALUES} values.`, fix };
  }
  const against: Scalar[] = [];
  for (const value of isList ? (given as unknown[]) : [given]) {
    const operand = operandOf(value, path, named, now);
    if ('reason' in operand) return operand;
    against.push(operand.value);
  }
  return { ...test, against };
}

/** A custom field's kind takes a request to learn, and a word that is no operator is wrong for every kind. */
function unknownOperator(path: string, name: string): Refusal | undefined {
  if (OPERATORS.some((each) => each === name)) return undefined;
  return operatorRefusal(name, { name: path, kind: 'json' }, SCALES.any.what, OPERATORS);
}

function operatorRefusal(name: string, path: Column, what: string, operators: readonly Operator[]): Refusal {
  const all = `It takes ${operators.join(', ')}.`;
  if (name === '') return { reason: 'An empty object tests nothing.', fix: all };
  if (OPERATORS.some((each) => each === name)) {
    const forList = /^[gl]te?$/.test(name)
      ? ` For the length of the list, use the path ${path.name}.$count.`
      : ' A list equals a value if an item does.';
    const isList = path.list !== undefined || path.kind === 'list';
    return { reason: `${name} does not fit ${path.name}, which is ${what}.`, fix: all + (isList ? forList : '') };
  }
  const reason = `${show(name)} is not an operator.`;
  const guess = operators.find((each) => each === GUESSES[name] || each.toLowerCase() === name.toLowerCase());
  if (guess) return { reason, fix: `Use ${guess}.` };
  if (/^i?re(gex)?$|^match/.test(name)) return { reason, fix: `WHERE has no patterns. ${all}` };
  const inner = ['object', 'list', 'json'].includes(path.kind)
    ? ` For a value inside, use the path ${path.name}.${name.slice(0, 100)}.`
    : '';
  return { reason, fix: nearestAdvice(name, operators, '', all) + inner };
}

/** Two paths that could never be equal are a slip. */
function mismatch(path: Path, other: Path): Refusal | undefined {
  const [one, two] = [path, other].map((each) => {
    const scale = scaleOf(each);
    return scale === 'any' ? undefined : scale === 'id' ? each.target : SCALES[scale].what;
  });
  const isIdBesideNumber = [path, other].map(scaleOf).sort().join() === 'id,number';
  if (!one || !two || one === two || isIdBesideNumber) return undefined;
  return { reason: `${path.name} is ${one}, and ${other.name} is ${two}.`, fix: 'Compare two paths of one kind.' };
}
