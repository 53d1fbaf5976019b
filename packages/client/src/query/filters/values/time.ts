import { advice, condition, type FilterRule } from '@netbox-ts/catalog';
import { show } from '../../../base/show.js';
import { expected, type Speller } from './outcome.js';
import { absoluteTime, isRelativeTime } from './relative-time.js';

const RANGES = [
  ['__gte', '__lt'],
  ['_after', '_before'],
  ['__after', '__before'],
] as const;
/** Names that Intl takes and NetBox does not: most abbreviations, the old System V zones, and an alias in lower case. */
const NOT_IANA = /^(?!(UTC|UCT|GMT|[CEMW]ET|[EMH]ST|PRC|RO[CK])$)[A-Z]{3}$|^SystemV|(^|\/)[a-z]/;
const DAY_MS = 86_400_000;

export const GIVE_A_DAY = "Give 'YYYY-MM-DD', or days from now, such as '-7d'.";
export const GIVE_AN_INSTANT = "Give a Date, text such as '2024-03-01T08:00:00Z', or a time from now, such as '-1d'.";
export const NO_SUCH_INSTANT = 'A time from now is one instant, which no row would equal.';

/** A filter's value with its relative times worked out. Only a bound takes a relative instant. */
export function withAbsoluteTimes(value: unknown, { kind, key }: FilterRule, now: number): unknown {
  if (kind === 'date') return absoluteTime(value, 'date', now);
  return kind === 'datetime' && /(__[gl]te?|_after|_before)$/.test(key) ? absoluteTime(value, 'instant', now) : value;
}

export const spellDate: Speller = (value, rule) =>
  isDay(value) ? value : expected('a calendar day', value, rule, GIVE_A_DAY);

export const spellDatetime: Speller = (value, rule, type) => {
  const instant = instantOf(value);
  if (instant) return instant;
  const stem = rule.base.replace(/_before$/, '');
  const [from, to] = RANGES.find(([start]) => type.filters.has(stem + start)) ?? RANGES[0];
  if (isRelativeTime(value))
    return { reason: NO_SUCH_INSTANT, fix: advice`For later times, use ${condition({ [stem + from]: value })}.` };
  if (!isDay(value)) return expected('an instant with a time zone', value, rule, GIVE_AN_INSTANT);
  if (startsAtMidnight(rule)) return value;
  const next = new Date(Date.parse(value) + DAY_MS).toISOString().slice(0, 10);
  return {
    reason: `${type.model.dialect.name} reads ${show(value)} as midnight, not as the whole day.`,
    fix: advice`The day runs from ${condition({ [stem + from]: `${value}T00:00:00Z` })} to ${condition({ [stem + to]: `${next}T00:00:00Z` })}.`,
  };
};

/** A `Date`, or text with a time and a zone, as ISO text. */
export function instantOf(value: unknown): string | undefined {
  const given = value instanceof Date && !Number.isNaN(value.getTime()) ? value.toISOString() : value;
  const text = typeof given === 'string' ? isoForm(given) : '';
  return isInstant(text) ? text : undefined;
}

/** PostgreSQL and strftime write a space for the T, and the offset as `+02` or `+0200`. */
function isoForm(text: string): string {
  return text
    .replace(/^(.{10}) /, '$1T')
    .replace(/(T[\d:.]+[+-]\d\d)(\d\d)?$/, (_, start, minutes = '00') => `${start}:${minutes}`);
}

export function isDay(value: unknown): value is string {
  // JavaScript rolls 30 February over into March, so a real day is one that comes back as it went in.
  return (
    typeof value === 'string' && /^\d{4}-\d\d-\d\d$/.test(value) && new Date(value).toJSON()?.startsWith(value) === true
  );
}

/** A day, a time to the minute or finer, and a zone. */
function isInstant(text: string): boolean {
  const [, day] = /^(.{10})T(?!24)\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:\d\d)$/.exec(text) ?? [];
  return isDay(day) && !Number.isNaN(Date.parse(text));
}

/** "From this day" and "before this day" mean what NetBox makes of a bare day. */
function startsAtMidnight({ lookup, key }: FilterRule): boolean {
  return lookup === 'gte' || lookup === 'lt' || key.endsWith('_after');
}

export const spellTimeZone: Speller = (value, rule) => {
  const refusal = expected('a time zone', value, rule, "Give an IANA name, such as 'Europe/Paris'.");
  if (typeof value !== 'string' || !/^[A-Za-z]/.test(value)) return refusal;
  try {
    const known = new Intl.DateTimeFormat('en', { timeZone: value }).resolvedOptions().timeZone;
    if (known.toLowerCase() === value.toLowerCase() && !NOT_IANA.test(known)) return known;
    // An alias resolves to another name, and must be sent as it is stored.
    if (!NOT_IANA.test(value)) return value;
    return NOT_IANA.test(known)
      ? refusal
      : { reason: refusal.reason, fix: advice`Use ${condition({ [rule.key]: known })}.` };
  } catch {
    return refusal;
  }
};
