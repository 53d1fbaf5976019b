import { InvalidArgumentError } from 'commander';

/** A list between commas. A repeated flag adds to it. */
export function names(text: string, earlier: string[] = []): string[] {
  const given = text.split(/[\s,]+/).filter(Boolean);
  if (given.length === 0) throw new InvalidArgumentError('Give names between commas.');
  return [...earlier, ...given];
}

/** The same for columns. One that is written `Heading=path` may have spaces in its heading. */
export function columns(text: string, earlier: string[] = []): string[] {
  const given = text
    .split(',')
    .flatMap((part) => (part.includes('=') ? part.trim() : part.split(/\s+/).filter(Boolean)));
  if (given.length === 0) throw new InvalidArgumentError('Give names between commas.');
  return [...earlier, ...given];
}

/** The terms of a sort. Spaces are left in, since a term may be a heading. */
export function terms(text: string, earlier: string[] = []): string[] {
  names(text);
  return [...earlier, ...text.split(',').map((term) => term.trim())];
}

export function amount(text: string): number {
  if (!/^\d{1,9}(\.\d+)?%?$/.test(text)) throw new InvalidArgumentError('Give a number, such as 80.');
  return Number.parseFloat(text);
}

export function whole(text: string): number {
  if (!/^\d{1,15}$/.test(text)) throw new InvalidArgumentError('Give a whole number.');
  return Number(text);
}

export function positive(text: string): number {
  if (!/^[1-9]\d{0,14}$/.test(text)) throw new InvalidArgumentError('Give a whole number of at least 1.');
  return Number(text);
}

/** A wait, up to a week. */
export function seconds(text: string): number {
  const value = /^\d{1,6}(\.\d+)?$/.test(text) ? Number(text) : 0;
  if (value <= 0 || value > 604_800) throw new InvalidArgumentError('Give a number of seconds, up to 604800.');
  return value;
}

/** A repeated flag gives a list. */
export function each(text: string, earlier: string[] = []): string[] {
  return [...earlier, text];
}
