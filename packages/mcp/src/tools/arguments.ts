import { nearest } from '@netbox-ts/client/base/nearest';
import { isRecord, mapValues, type Row } from '@netbox-ts/client/base/records';
import { refuseAll } from '@netbox-ts/shared/refuse';
import type { Issue, Product } from 'netbox-ts/live';
import { z } from 'zod';

const MOST_UNKNOWN = 10;
/** More than a server has object types, or any type has fields. */
const MOST_NAMES = 300;
const WORDS = z.stringbool({ truthy: ['true', '1'], falsy: ['false', '0'] });

// Each kind lists a plain schema that every model accepts, and reads more leniently. Its error completes "Give ...".

type Argument<Value> = z.ZodOptional<z.ZodType<Value>>;
export type ArgumentSet = Readonly<Record<string, z.ZodType>>;
export type Values<Set extends ArgumentSet> = { [Name in keyof Set]: z.output<Set[Name]> };

export function required<Value>(argument: Argument<Value>): z.ZodType<Value> {
  return argument.unwrap();
}

export function text(description?: string): Argument<string> {
  // Some clients turn a search for "100" into a number.
  const read = (value: unknown): unknown => (typeof value === 'number' ? String(value) : value);
  return z.preprocess(read, z.string('text').meta({ description })).optional();
}

export function whole(minimum: number, description?: string): Argument<number> {
  const read = (value: unknown): unknown =>
    typeof value === 'string' && /^\s*\d+(\.0+)?\s*$/.test(value) ? +value : value;
  const kind = z.int(`a whole number of at least ${minimum}`).min(minimum);
  // The bounds would only cost tokens in the list of tools.
  return z.preprocess(read, kind.meta({ description, minimum: undefined, maximum: undefined })).optional();
}

export function amount(description?: string): Argument<number> {
  const read = (value: unknown): unknown =>
    typeof value === 'string' && /^\s*\d+(\.\d+)?\s*%?$/.test(value) ? Number.parseFloat(value) : value;
  return z.preprocess(read, z.number('a number').meta({ description })).optional();
}

/** An object's id: a number or a text, as the product has them. */
export function id({ ids }: Product, description?: string): Argument<number | string> {
  return ids.are === 'numeric' ? whole(1, description) : text(description ?? ids.are);
}

export function flag(description?: string): Argument<boolean> {
  const read = (value: unknown): unknown => (typeof value === 'object' ? value : WORDS.safeParse(String(value)).data);
  return z.preprocess(read, z.boolean('true or false').meta({ description })).optional();
}

export function object(description?: string): Argument<Row> {
  // zod's own objects and records drop a key named __proto__, which has to be refused like any other wrong key.
  const kind = z.custom<Row>(isRecord, 'a JSON object, with double quotes');
  return z.preprocess(fromJson, kind.meta({ type: 'object', additionalProperties: true, description })).optional();
}

export function names(description?: string, listedAs: object = {}): Argument<string[]> {
  function read(value: unknown): string[] | undefined {
    const list = [fromJson(value)].flat();
    if (!list.every((item): item is string => typeof item === 'string' && !/[[\]{}]/.test(item))) return undefined;
    return list.flatMap((item) => item.split(',').map((name) => name.trim())).filter(Boolean);
  }
  const kind = z.array(z.string(), 'a JSON list of names').max(MOST_NAMES, `${MOST_NAMES} at most`);
  return z.preprocess(read, kind.meta({ description, maxItems: undefined, ...listedAs })).optional();
}

/** Takes a list too, but says so in no `anyOf`, which some models' APIs refuse. */
export function commaNames(description: string): Argument<string[]> {
  return names(description, { type: 'string', items: undefined });
}

export function inputSchemaOf(set: ArgumentSet): object {
  const { $schema: _, ...schema } = z.toJSONSchema(z.object(set), { unrepresentable: 'any' });
  return schema;
}

export function readArguments<Set extends ArgumentSet>(set: Set, given: Readonly<Row>): Values<Set> {
  const known = Object.keys(set);
  const issues: Issue[] = Object.keys(given)
    .filter((key) => !known.includes(key))
    .slice(0, MOST_UNKNOWN)
    .map((key) => ({
      key: key.slice(0, 100),
      reason: 'There is no such argument.',
      fix: `Did you mean ${nearest(key, known, 1)}? The arguments are ${known.join(', ')}.`,
    }));
  const values = mapValues(set, (kind, key) => {
    // Models fill the optional arguments that they do not need with null or ''.
    const value = given[key] === null || given[key] === '' ? undefined : given[key];
    const { data, error } = kind.safeParse(value, { reportInput: true });
    const [issue] = error?.issues ?? [];
    if (issue) issues.push({ key, reason: reasonOf(issue, value), fix: `Give ${issue.message}.` });
    return data;
  });
  if (issues.length > 0) refuseAll(issues);
  return values as Values<Set>;
}

function reasonOf({ code, input }: z.core.$ZodIssue, given: unknown): string {
  if (given === undefined) return 'It is missing.';
  return code === 'too_big' && Array.isArray(input) ? `It has ${input.length} names.` : 'The value does not fit.';
}

function fromJson(value: unknown): unknown {
  try {
    return typeof value === 'string' ? JSON.parse(value) : value;
  } catch {
    return value;
  }
}
