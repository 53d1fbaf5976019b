import { advice, condition, type Refusal, type TypeModel } from '@netbox-ts/catalog';
import { nearestAdvice } from '../../base/nearest.js';
import { isPlainObject } from '../../base/records.js';
import { show } from '../../base/show.js';
import type { Path } from '../paths/path.js';
import { pathFinder, readingOf } from '../paths/reading.js';
import { scaleOf } from '../paths/scale.js';
import type { Join } from '../query.js';
import type { Position } from '../scope.js';
import { operandOf, SCALES } from './operands.js';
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
    const path = scope.isFull ? undefined : (logicRefusal(key) ?? resolve(text));
    const found = !path || 'reason' in path ? [path] : operationsIn(value).map((each) => testOf(path, each, resolve));
    for (const each of found) if (each && 'reason' in each) scope.add(prefix, { key, ...each });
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

/** A bare value is `equals`. */
function operationsIn(value: unknown): [string, unknown][] {
  if (!isPlainObject(value) || 'path' in value) return [['equals', value]];
  return Object.keys(value).length > 0 ? Object.entries(value).slice(0, OPERATORS.length + 1) : [['', undefined]];
}

function testOf(
  path: Path,
  [name, given]: [string, unknown],
  resolve: (text: string) => Path | Refusal | undefined,
): Test | Refusal | undefined {
  const scale = scaleOf(path);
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
    const operand = operandOf(value, path, named);
    if ('reason' in operand) return operand;
    against.push(operand.value);
  }
  return { ...test, against };
}

function operatorRefusal(name: string, path: Path, what: string, operators: readonly Operator[]): Refusal {
  const all = `It takes ${operators.join(', ')}.`;
  if (name === '') return { reason: 'An empty object tests nothing.', fix: all };
  if (OPERATORS.some((each) => each === name)) {
    const isPart = /^(contains|startsWith|endsWith)$/.test(name);
    const items =
      isPart && (path.list !== undefined || path.kind === 'list') ? ' A list equals a value if an item does.' : '';
    return { reason: `${name} does not fit ${path.name}, which is ${what}.`, fix: all + items };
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
