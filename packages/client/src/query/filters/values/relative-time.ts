const RELATIVE = /^([+-]\d{1,4})([smhdw])$/;
const SECONDS = { s: 1, m: 60, h: 3600, d: 86_400, w: 604_800 };

export function isRelativeTime(value: unknown): value is string {
  return typeof value === 'string' && RELATIVE.test(value);
}

/** The instant that a time such as `-1d` stands for, or its day in this machine's time zone. Any other value stays. */
export function absoluteTime(value: unknown, as: 'date' | 'instant', now: number): unknown {
  if (Array.isArray(value)) return value.map((item) => (isRelativeTime(item) ? absoluteTime(item, as, now) : item));
  const [, amount, unit] = (typeof value === 'string' && RELATIVE.exec(value)) || [];
  if (!unit) return value;
  const time = new Date(now + Number(amount) * SECONDS[unit as keyof typeof SECONDS] * 1000);
  if (as === 'instant') return time.toISOString();
  return new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}
