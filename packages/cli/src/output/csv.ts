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
