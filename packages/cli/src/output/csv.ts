import { stringify } from 'csv-stringify/sync';
import { cellText, isNumeral } from './cells.js';
import { printable } from './text.js';

/** A spreadsheet skips leading space, and takes the full-width signs too. */
const FORMULA = /^[\t\r]|^\s*[=+\-@＝＋－＠]/;

/** One record. In a file or a pipe the text stays exact, apart from the apostrophe that disarms a formula. */
export function csvLine(values: readonly unknown[], isTerminal: boolean): string {
  const cells = values.map(cellText).map((text) => {
    // The library's own `escape_formulas` would turn negative numbers into text.
    const inert = FORMULA.test(text) && !isNumeral(text) ? `'${text}` : text;
    return isTerminal ? printable(inert.replaceAll('\r\n', '\n')) : inert;
  });
  // Some spreadsheets also split at semicolons and tabs, and readers skip a line that is blank.
  return stringify([cells], { quoted_match: /[;\t\r]/, quoted_empty: cells.length === 1 });
}

const MONTHS = 'jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec';
/** Besides digits and signs, these can be part of what Excel takes for a number, a day or a time. */
const WORDS_OF_VALUES = new RegExp(`(${MONTHS})(uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?|[ap]m?|e`, 'gi');
/** The longest text that a formula may quote. */
const LONGEST_LITERAL = 255;

/**
 * Writes records for Excel, which reads `007` as 7 and `1/1` as a day, but shows `="1/1"` as that text. Where numbers have
 * a decimal comma, it expects semicolons between the cells.
 */
export function excelLines(locale?: string): (values: readonly unknown[]) => string {
  const hasComma = (1.5).toLocaleString(locale).includes(',');
  const cellOf = (value: unknown): string => {
    const text = cellText(value);
    // Excel keeps 15 digits of a number.
    if (typeof value === 'number' && Math.abs(value) < 1e15) return hasComma ? text.replace('.', ',') : text;
    if (typeof value === 'boolean' || !(FORMULA.test(text) || looksLikeValue(text))) return text;
    return text.length > LONGEST_LITERAL || /[\r\n]/.test(text) ? `'${text}` : `="${text.replaceAll('"', '""')}"`;
  };
  const options = { delimiter: hasComma ? ';' : ',', record_delimiter: '\r\n', quoted_match: /[,;\t\r\n]/ };
  return (values) => stringify([values.map(cellOf)], { ...options, quoted_empty: values.length === 1 });
}

/** A day as `2024-03-01` is meant as one. */
function looksLikeValue(text: string): boolean {
  if (/^(true|false|#.*)$/i.test(text)) return true;
  return /\d/.test(text) && !/^\d{4}-\d\d-\d\d$/.test(text) && !/\p{L}/u.test(text.replace(WORDS_OF_VALUES, ''));
}
