import { refuse } from '@netbox-ts/shared/refuse';
import type { Comparison } from 'netbox-ts/live';
import { quoted } from './quoted.js';

/** Reads `key=value` and `key!=value`. A repeated key is a list, and a value may hold any character. */
export function parseComparisons(words: readonly string[]): Comparison[] {
  const byKey = new Map<string, string[]>();
  for (const word of words) {
    const at = word.indexOf('=');
    if (at < 1) refuse(word.slice(0, 100), 'It is not of the form key=value.', guessAt(word));
    const key = word.slice(0, at);
    if (/[<>~]$/.test(key)) {
      const lookup = { '<': 'lte', '>': 'gte', '~': 'ic' }[key.slice(-1)];
      refuse(
        key,
        'A comparison is = or !=.',
        `Write ${key.slice(0, -1)}__${lookup}=….${key.endsWith('~') ? '' : ` ${asWhere(word)}`}`,
      );
    }
    const values = byKey.get(key) ?? [];
    values.push(word.slice(at + 1));
    byKey.set(key, values);
  }
  return [...byKey].map(([key, values]) => ({ key: key.replace(/!$/, ''), values, isNegated: key.endsWith('!') }));
}

function asWhere(word: string): string {
  return `To test a row's own value, write --where ${quoted(word.slice(0, 100))}.`;
}

function guessAt(word: string): string {
  if (/^(\d+|[\da-f-]{36})$/i.test(word)) return `For the object with this id, write id=${word}.`;
  if (/^[\w.]+\s*[<>]/.test(word)) return asWhere(word);
  const [, relation, quantifier] = /^(.+)\.(some|none)$/.exec(word) ?? [];
  if (relation) return `Write ${relation}${quantifier === 'some' ? '!=' : '='}null.`;
  return 'Write name=… for a name, or q=… to search. Put a value that has spaces in quotes.';
}
