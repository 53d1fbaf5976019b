import { nearest } from '@netbox-ts/client/base/nearest';
import { isRecord } from '@netbox-ts/client/base/records';
import { type Issue, NetBoxError } from 'netbox-ts/live';

const MOST_UNKNOWN = 10;
/** More than NetBox has object types, or any type has fields. */
const MOST_NAMES = 300;

/** One argument: a plain schema that every model accepts, and a reader that is more lenient than the schema. */
export interface Argument<Value> {
  readonly schema: Readonly<Record<string, unknown>>;
  /** Completes "Give ...". */
  readonly wanted: string;
  readonly isRequired?: true;
  /** Gives nothing for a value that is not of this kind. */
  read(value: unknown): Value | undefined;
}

export type ArgumentSet = Readonly<Record<string, Argument<unknown>>>;

export type Values<Set extends ArgumentSet> = {
  [Name in keyof Set]: Set[Name] extends { isRequired: true }
    ? NonNullable<ReturnType<Set[Name]['read']>>
    : ReturnType<Set[Name]['read']>;
};

export function required<Value>(argument: Argument<Value>): Argument<Value> & { isRequired: true } {
  return { ...argument, isRequired: true };
}

export function text(description?: string): Argument<string> {
  return {
    schema: { type: 'string', description },
    wanted: 'text',
    // Some clients turn a search for "100" into a number.
    read: (value) => (typeof value === 'string' || typeof value === 'number' ? String(value) : undefined),
  };
}

export function whole(minimum: number, description?: string): Argument<number> {
  return {
    schema: { type: 'integer', minimum, description },
    wanted: `a whole number of at least ${minimum}`,
    read(value) {
      const number = typeof value === 'string' && /^\s*\d+(\.0+)?\s*$/.test(value) ? Number(value) : value;
      return Number.isSafeInteger(number) && (number as number) >= minimum ? (number as number) : undefined;
    },
  };
}

export function flag(description?: string): Argument<boolean> {
  return {
    schema: { type: 'boolean', description },
    wanted: 'true or false',
    read(value) {
      const word = typeof value === 'object' ? '' : String(value);
      return /^(true|false|1|0)$/i.test(word) ? /^(true|1)$/i.test(word) : undefined;
    },
  };
}

export function object(description?: string): Argument<Record<string, unknown>> {
  return {
    schema: { type: 'object', additionalProperties: true, description },
    wanted: 'a JSON object, with double quotes',
    read(value) {
      const parsed = fromJson(value);
      return isRecord(parsed) ? parsed : undefined;
    },
  };
}

export function names(description?: string): Argument<string[]> {
  return {
    schema: { type: 'array', items: { type: 'string' }, description },
    wanted: 'a JSON list of names',
    read(value) {
      const list = [fromJson(value)].flat();
      if (!list.every((item): item is string => typeof item === 'string' && !/[[\]{}]/.test(item))) return undefined;
      return list.flatMap((item) => item.split(',').map((name) => name.trim())).filter(Boolean);
    },
  };
}

/** Takes a list too, but says so in no `anyOf`, which some models' APIs refuse. */
export function commaNames(description: string): Argument<string[]> {
  return { ...names(description), schema: { type: 'string', description } };
}

export function inputSchemaOf(set: ArgumentSet): { type: 'object'; [keyword: string]: unknown } {
  const entries = Object.entries(set);
  const needed = entries.filter(([, { isRequired }]) => isRequired).map(([name]) => name);
  const properties = Object.fromEntries(entries.map(([name, { schema }]) => [name, schema]));
  // The round trip drops the descriptions that are not given.
  return JSON.parse(
    JSON.stringify({ type: 'object', properties, required: needed[0] && needed, additionalProperties: false }),
  );
}

export function readArguments<Set extends ArgumentSet>(
  set: Set,
  given: Readonly<Record<string, unknown>>,
): Values<Set> {
  const known = Object.keys(set);
  const issues: Issue[] = Object.keys(given)
    .filter((key) => !known.includes(key))
    .slice(0, MOST_UNKNOWN)
    .map((key) => ({
      key: key.slice(0, 100),
      reason: 'There is no such argument.',
      fix: `Did you mean ${nearest(key, known, 1)}? The arguments are ${known.join(', ')}.`,
    }));
  const values: Record<string, unknown> = {};
  for (const [key, { read, wanted, isRequired }] of Object.entries(set)) {
    // Models fill the optional arguments that they do not need with null or ''.
    const isAbsent = given[key] === undefined || given[key] === null || given[key] === '';
    values[key] = isAbsent ? undefined : read(given[key]);
    const value = values[key];
    if (Array.isArray(value) && value.length > MOST_NAMES) {
      issues.push({ key, reason: `It has ${value.length} names.`, fix: `Give ${MOST_NAMES} at most.` });
    }
    if (value !== undefined || (isAbsent && !isRequired)) continue;
    issues.push({ key, reason: isAbsent ? 'It is missing.' : 'The value does not fit.', fix: `Give ${wanted}.` });
  }
  if (issues.length > 0) throw new NetBoxError('refused', 'The arguments were refused.', { issues });
  return values as Values<Set>;
}

function fromJson(value: unknown): unknown {
  if (typeof value !== 'string') return value;
  try {
    return JSON.parse(value);
  } catch {
    return value;
  }
}
