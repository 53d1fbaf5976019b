import type { Refusal } from '@netbox-ts/catalog';
import { endsIn } from '@netbox-ts/catalog/values';
import { parseAddress, spellAddress } from '../../base/addresses.js';
import { show } from '../../base/show.js';
import { absoluteTime, isRelativeTime } from '../filters/values/relative-time.js';
import { GIVE_A_DAY, GIVE_AN_INSTANT, instantOf, isDay, NO_SUCH_INSTANT } from '../filters/values/time.js';
import type { Path, Scale } from '../paths/path.js';
import { scaleOf } from '../paths/scale.js';
import type { Operator, Scalar } from './test.js';

const EQUALITY = ['equals', 'not', 'in', 'notIn', 'isNull'] as const;
const ORDER = ['gt', 'gte', 'lt', 'lte'] as const;
const PARTS = ['contains', 'startsWith', 'endsWith'] as const;

/** What each scale is in a sentence, and the operators that mean something on it. */
export const SCALES: Readonly<Record<Scale, { what: string; operators: readonly Operator[] }>> = {
  text: { what: 'text', operators: [...EQUALITY, ...ORDER, ...PARTS] },
  any: { what: 'text, a number or a boolean', operators: [...EQUALITY, ...ORDER, ...PARTS] },
  address: { what: 'an IP address', operators: [...EQUALITY, ...ORDER, ...PARTS] },
  number: { what: 'a number', operators: [...EQUALITY, ...ORDER] },
  date: { what: 'a calendar day', operators: [...EQUALITY, ...ORDER] },
  instant: { what: 'an instant with a time zone', operators: [...EQUALITY, ...ORDER] },
  boolean: { what: 'true or false', operators: EQUALITY },
  id: { what: 'an id', operators: EQUALITY },
};

/** How a path's values compare under an operator. A related row has no order, but its `id` has where it is a number. */
export function scaleFor(path: Path, operator: string): Scale {
  const isNumberedId = path.name.endsWith('.id') && path.owner.fields.get('id')?.kind === 'number';
  const scale = scaleOf(path);
  return scale === 'id' && isNumberedId && (ORDER as readonly string[]).includes(operator) ? 'number' : scale;
}

/** Where a path ends at objects that have no id, a path to a value inside them. */
function neededPart({ name, owner, fields: [field = ''], steps, hops, ending }: Path): string | undefined {
  if (ending || steps.length > hops.length + 1) return undefined;
  if (field === 'custom_fields') return `${name}.NAME`;
  const under = endsIn(owner, field)?.under;
  return under && `${name}.${under}.id`;
}

/** The choices of the field whose values a path gives, as the types know them. */
export function choicesAt({ kind, owner, fields: [field = ''], steps, ending }: Path): readonly unknown[] | undefined {
  const isLabel = steps.some((step) => 'part' in step && step.part === 'label');
  return isLabel || ending || kind === 'json' ? undefined : owner.fields.get(field)?.choices;
}

/** A caller's value as it is compared. Text stands for a number or a boolean too, since a shell has only text. */
export function operandOf(given: unknown, path: Path, operator: Operator, now: number): { value: Scalar } | Refusal {
  const part = given === null ? undefined : neededPart(path);
  if (part) return { reason: `${path.name} holds objects, which no value equals.`, fix: `Use the path ${part}.` };
  const scale = (PARTS as readonly string[]).includes(operator) ? 'text' : scaleFor(path, operator);
  if (scale === 'instant' && isRelativeTime(given) && !(ORDER as readonly string[]).includes(operator))
    return { reason: NO_SUCH_INSTANT, fix: `Use gte for later times, or the path ${path.name}.day.` };
  const value = scale === 'date' || scale === 'instant' ? absoluteTime(given, scale, now) : given;
  const fitted = value === null && (EQUALITY as readonly string[]).includes(operator) ? null : fit(value, scale);
  if (fitted === undefined) {
    const reason =
      value === undefined ? 'undefined would drop the condition.' : `${show(value)} is not ${SCALES[scale].what}.`;
    return { reason, fix: fixFor(value, scale, path) };
  }
  const choices = (EQUALITY as readonly string[]).includes(operator) ? choicesAt(path) : undefined;
  const meant = !choices?.includes(fitted) && choices?.find((each) => each === String(fitted).toLowerCase());
  return meant
    ? { reason: `${show(value)} is not a choice, and text compares exactly.`, fix: `Use ${show(meant)}.` }
    : { value: fitted };
}

function fit(value: unknown, scale: Scale): Scalar | undefined {
  const isText = typeof value === 'string';
  const isNumber = typeof value === 'number' && Number.isFinite(value);
  switch (scale) {
    case 'text':
      return isText ? value : undefined;
    case 'number':
      return isNumber || (isText && /^-?\d+(\.\d+)?$/.test(value)) ? Number(value) : undefined;
    case 'boolean':
      return typeof value === 'boolean' || value === 'true' || value === 'false' ? String(value) === 'true' : undefined;
    case 'date':
      return isDay(value) ? value : undefined;
    case 'instant':
      return instantOf(value);
    case 'address': {
      const address = isText ? parseAddress(value) : undefined;
      return address && spellAddress(address);
    }
    case 'id':
      return Number.isSafeInteger(value) || (isText && /^(\d+|[\da-f-]{36})$/i.test(value))
        ? String(value).toLowerCase()
        : undefined;
    case 'any':
      return isText || isNumber || typeof value === 'boolean' ? value : undefined;
  }
}

function fixFor(value: unknown, scale: Scale, { name, owner, target }: Path): string {
  if (value === undefined) return 'Give a value. For no condition, leave the key out.';
  if (value === null) return 'Null is neither more nor less than any value. For unset values, use isNull.';
  if (Array.isArray(value)) return 'For any of several values, use in.';
  if (scale === 'instant') return isDay(value) ? `For a day, use the path ${name}.day.` : GIVE_AN_INSTANT;
  if (scale === 'date') return GIVE_A_DAY;
  const far = scale === 'id' ? owner.model.type(target ?? '') : undefined;
  const naming = far && ['name', 'model', 'display'].find((field) => far.fields.has(field));
  return `Give ${SCALES[scale].what}${naming ? `, or use the path ${name}.${naming}` : ''}.`;
}
