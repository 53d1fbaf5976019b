import { InvalidArgumentError, Option } from 'commander';
import { FORMATS } from '../output/format.js';

export const FILTERS_HELP = 'key=value or key!=value; dots cross relations, a repeated key is a list, null is unset';
export const TYPE_HELP = 'an object type, such as dcim.device';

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

export function filtersOption(): Option {
  return new Option('--filters <json>', 'more conditions, with OR and NOT; repeatable').argParser<string[]>(
    (text, earlier = []) => [...earlier, text],
  );
}

export function formatOption(byDefault = 'table on a terminal, jsonl in a pipe'): Option {
  return new Option('--format <format>', `default: ${byDefault}`).choices(FORMATS);
}
