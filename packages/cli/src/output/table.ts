import stringWidth from 'string-width';
import { getBorderCharacters, table } from 'table';
import { cellText, isNumeral } from './cells.js';
import type { Layout, Row } from './format.js';
import { oneLine } from './text.js';

const GAP = 2;
const BAR = 20;
/** Text that is cut shorter than this says nothing. */
const NARROWEST = 10;
const EIGHTHS = ['', '▏', '▎', '▍', '▌', '▋', '▊', '▉'];
const UUID = /^[\da-f]{8}(-[\da-f]{4}){4}[\da-f]{8}$/;
const CHARACTERS = new Intl.Segmenter();

interface Column {
  readonly name: string;
  /** The heading, then one text for each row. */
  readonly cells: readonly string[];
  readonly isNumeric: boolean;
  /** Its numbers or ids would be useless if they were cut. */
  readonly staysWhole?: boolean;
  width: number;
}

/** A table of at most `room` cells in width, and the names of the columns that had no place in it. */
export function renderTable(
  rows: readonly Row[],
  layout: Layout,
  room = Infinity,
  headingOf = (name: string): string => name,
): { text: string; hidden: string[] } {
  const all = (layout.columns ?? Object.keys(rows[0] ?? {})).map((name) => columnOf(name, headingOf(name), rows));
  const columns = fit(all, room);
  const { bar, wrapped = [] } = layout;
  const barWidth = Math.min(BAR, room - widthOf(columns) - GAP);
  if (bar && room < Infinity && barWidth >= BAR / 4) {
    const cells = ['', ...rows.map((row) => barOf(bar(row), barWidth))];
    columns.push({ name: '', cells, isNumeric: false, width: barWidth });
  }
  const wraps = ({ name }: Column): boolean => room < Infinity && wrapped.includes(name);
  const lines = Array.from({ length: rows.length + 1 }, (_, at) =>
    columns.map((column) => {
      const text = column.cells[at] ?? '';
      return wraps(column) ? text : cut(text, column.width);
    }),
  );
  const text = table(lines, {
    border: getBorderCharacters('void'),
    drawHorizontalLine: () => false,
    columns: columns.map((column) => ({
      alignment: column.isNumeric ? 'right' : 'left',
      paddingLeft: 0,
      paddingRight: GAP,
      ...(wraps(column) && { width: Math.max(column.width, 2), wrapWord: true }),
    })),
  });
  // The library pads some scripts and emoji by an older measure, so each line is cut to fit again.
  const fitted = text.split('\n').map((line) => cut(line.trimEnd(), room));
  return {
    text: fitted.join('\n'),
    hidden: all.filter((each) => !columns.includes(each)).map(({ name }) => headingOf(name)),
  };
}

function columnOf(name: string, heading: string, rows: readonly Row[]): Column {
  const texts = rows.map((row) => oneLine(cellText(row[name])));
  const cells = [oneLine(heading), ...texts];
  const isNumeric =
    rows.some((row) => typeof row[name] === 'number') && texts.every((text) => !text || isNumeral(text));
  const staysWhole = isNumeric || (texts.some(Boolean) && texts.every((text) => !text || UUID.test(text)));
  return {
    name,
    cells,
    isNumeric,
    staysWhole,
    width: cells.reduce((most, text) => Math.max(most, stringWidth(text)), 1),
  };
}

/** Leaves out the last columns if it must, and narrows the widest text. A number or an id is never cut. */
function fit(all: readonly Column[], room: number): Column[] {
  const heldTo = (most: number, column: Column): number =>
    column.staysWhole ? column.width : Math.min(column.width, most);
  const columns = [...all];
  const fits = (most: number): boolean => widthOf(columns.map((column) => ({ width: heldTo(most, column) }))) <= room;
  while (columns.length > 1 && !fits(NARROWEST)) columns.pop();
  let most = room;
  while (most > 1 && !fits(most)) most--;
  for (const column of columns) column.width = heldTo(most, column);
  return columns;
}

function widthOf(columns: readonly { width: number }[]): number {
  return columns.reduce((sum, { width }) => sum + width + GAP, -GAP);
}

function cut(text: string, width: number): string {
  // No character is wider than two cells, so most text needs no measuring.
  if (text.length * 2 <= width || stringWidth(text) <= width) return text;
  let [kept, used] = ['', 0];
  for (const { segment } of CHARACTERS.segment(text)) {
    used += stringWidth(segment);
    if (used >= width) break;
    kept += segment;
  }
  return `${kept}…`;
}

function barOf(share: number, width: number): string {
  const eighths = share > 0 ? Math.max(1, Math.floor(Math.min(share, 1) * width * 8)) : 0;
  return '█'.repeat(Math.floor(eighths / 8)) + EIGHTHS[eighths % 8];
}
