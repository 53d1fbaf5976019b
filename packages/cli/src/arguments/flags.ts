import { InvalidArgumentError } from 'commander';

/** A list between commas. A repeated flag adds to it. */
export function names(text: string, earlier: string[] = []): string[] {
  const given = text.split(/[\s,]+/).filter(Boolean);
  if (given.length === 0) throw new InvalidArgumentError('Give names between commas.');
  return [...earlier, ...given];
}

export function positive(text: string): number {
  if (!/^[1-9]\d{0,14}$/.test(text)) throw new InvalidArgumentError('Give a whole number of at least 1.');
  return Number(text);
}

/** A repeated flag gives a list. */
export function each(text: string, earlier: string[] = []): string[] {
  return [...earlier, text];
}
