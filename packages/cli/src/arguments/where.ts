import { refuse } from '@netbox-ts/shared/refuse';
import { parseObject } from './json.js';

type Tests = Record<string, unknown>;

/** One `--where`. Each value is as it was written, since only the path's kind tells a number from a text. */
export interface Written {
  readonly path: string;
  readonly operator: string;
  readonly value: string;
}

/** The first sign of each operator is the one that advice is written with. */
const SIGNS: Readonly<Record<string, string>> = {
  '=': 'equals',
  '==': 'equals',
  '!=': 'not',
  '<>': 'not',
  '>': 'gt',
  '>=': 'gte',
  '<': 'lt',
  '<=': 'lte',
};
const WORDS = ['in', 'notIn', 'contains', 'startsWith', 'endsWith'];
const SYNONYMS: Readonly<Record<string, string>> = { is: 'equals', isnot: 'not' };

const FORM =
  /^\s*([\p{L}\p{N}_.$-]+)(?:\s*([=!<>~^*]+(?<![=<>][*^]))|\s+(is not|not in|(?:starts|ends) with|[a-z]+)\b)(.*)$/isu;
const SECOND_TEST = /(\s(and|or)\s|&&|\|\||,)\s*[\w.]+(\s*[=!<>]|\s+(in|is|contains|startsWith|endsWith)\s)/i;
const NUMBER_OR_BOOLEAN = /^(-?(0|[1-9]\d{0,14})(\.\d+)?|true|false)$/;
const HOW = `Write a path, one of = != > >= < <= ${WORDS.join(' ')}, and a value, all in single quotes.`;

/** Reads `path>value`, `path contains value` and the like, or the value of a `WHERE` as JSON. It needs no server. */
export function parseWhere(text: string): Written | { readonly json: Tests } {
  if (text.trimStart().startsWith('{')) return { json: parseObject('--where', text, '{"id": {"gt": 48}}') };
  const [, path, sign, word = '', rest = ''] = FORM.exec(text) ?? [];
  const plain = word.replace(' ', '').toLowerCase();
  const named = [...WORDS, ...Object.values(SIGNS)].find((each) => each.toLowerCase() === (SYNONYMS[plain] ?? plain));
  const operator = sign ? SIGNS[sign] : named;
  // Without quotes, a shell takes > for a redirection and leaves only the path.
  if (!path || !operator) refuse('--where', `${JSON.stringify(text.slice(0, 100))} is not a test.`, HOW);
  const value = rest.trim();
  if (SECOND_TEST.test(value.replace(/"(?:[^"\\]|\\.)*"|'[^']*'/g, '""'))) {
    const fix =
      'Repeat --where for tests that must all hold, and use OR in --filters. Put such a text in double quotes.';
    refuse('--where', 'It holds more than one test.', fix);
  }
  if (value === '' && operator !== 'equals' && operator !== 'not') refuse('--where', 'It has no value.', HOW);
  return { path, operator, value };
}

/** Whether a value could be more than text, so that the kind of its path is needed. */
export function needsKind({ value }: Written): boolean {
  return value.split(/[\s,()]+/).some((each) => NUMBER_OR_BOOLEAN.test(each));
}

/**
 * The test as `WHERE` takes it. The client reads text as the path's kind asks. In users' own JSON there is no kind, so
 * there `48` equals both the number and the text, and is a number beside `>`.
 */
export function testOf({ operator, value }: Written, isUntyped: boolean): Tests {
  const isNegated = operator === 'not' || operator === 'notIn';
  const isEquality = isNegated || operator === 'equals' || operator === 'in';
  const isList = operator === 'in' || operator === 'notIn';
  const readings = (text: string): unknown[] => {
    if (/^(["']).*\1$/s.test(text)) return [unquoted(text)];
    if (text === 'null' && !/With$|^contains$/.test(operator)) return [null];
    const isTyped = isUntyped && NUMBER_OR_BOOLEAN.test(text) && (isEquality || /^[gl]te?$/.test(operator));
    return isTyped ? [JSON.parse(text), text] : [text];
  };
  if (/^@[\w.$-]+$/.test(value)) return { [operator]: { path: value.slice(1) } };
  if (value === 'null' && isEquality && !isList) return { isNull: !isNegated };
  const values = (isList ? itemsOf(value) : [value]).flatMap(readings);
  if (isList || (isEquality && values.length > 1)) return { [isNegated ? 'notIn' : 'in']: values };
  return { [operator]: values[0] };
}

/** Values between commas, with or without brackets around them. */
function itemsOf(list: string): string[] {
  const inner = list.replace(/^\((.*)\)$|^\[(.*)\]$/s, '$1$2');
  return (inner.match(/\s*(?:"(?:[^"\\]|\\.)*"|'[^']*')\s*(?=,|$)|[^,]+/g) ?? []).map((item) => item.trim());
}

function unquoted(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text.slice(1, -1);
  }
}

/** One test as `parseWhere` reads it. Nothing for an operator or a value that only JSON can say. */
export function whereText(path: string, operator: string, value: unknown): string | undefined {
  if (operator === 'isNull') return typeof value === 'boolean' ? `${path}${value ? '=' : '!='}null` : undefined;
  const sign = Object.keys(SIGNS).find((each) => SIGNS[each] === operator);
  if (!sign && !WORDS.includes(operator)) return undefined;
  const spell = (item: unknown): string => {
    if (typeof item === 'object' && item !== null) return `@${(item as Tests).path}`;
    const isPlain = typeof item !== 'string' || (/^[\p{L}\p{N}_.:/+…-]+$/u.test(item) && item !== 'null');
    return isPlain ? String(item) : JSON.stringify(item);
  };
  return `${path}${sign ?? ` ${operator} `}${[value].flat().map(spell).join()}`;
}
