import { Writable } from 'node:stream';
import { loadProduct } from 'netbox-ts/live';
import stringWidth from 'string-width';
import { describe, expect, it, vi } from 'vitest';
import { cellText, plainValue } from './cells.js';
import { csvLine } from './csv.js';
import { ProgressLine } from './progress.js';
import { renderTable } from './table.js';
import { jsonText } from './text.js';

const { standsFor } = await loadProduct('netbox');

it.each([
  ['=1+1', "'=1+1"],
  ['+49 30 1234', "'+49 30 1234"],
  ['-2+3', "'-2+3"],
  ['@SUM(A1)', "'@SUM(A1)"],
  [' =1', "' =1"],
  ['＝1', "'＝1"],
  ['\tx', '"\'\tx"'],
  [['=1', 'b'], '"\'=1, b"'],
  [{ url: '', display: '=1' }, "'=1"],
  ['a;=1', '"a;=1"'],
  [-5, '-5'],
  ['-73.5', '-73.5'],
  ['say "hi",\nthen go', '"say ""hi"",\nthen go"'],
  [null, '""'],
])('a CSV cell holds %j as %j', (value, cell) => {
  expect(csvLine([plainValue(value, standsFor)], false)).toBe(`${cell}\n`);
});

const shown = (value) => cellText(plainValue(value, standsFor));

it('shows a choice as its value, and other objects as JSON', () => {
  expect([{ value: 'active', label: 'Active' }, { a: 1 }, {}, false, 0].map(shown)).toEqual([
    'active',
    '{"a":1}',
    '',
    'false',
    '0',
  ]);
});

it('escapes in JSON what JSON leaves', () => {
  expect(jsonText('\x7f\x85\u2028\u2066\u061c é')).toBe('"\\u007f\\u0085\\u2028\\u2066\\u061c é"');
});

describe('a table', () => {
  const rows = [
    { id: 1234567, name: '東京データセンター第一号館', note: 'नमस्ते दुनिया 👩‍👩‍👧‍👦 '.repeat(9), tail: 'a\r\nb' },
    { id: 2, name: 'e\u0301', note: null, tail: `${'漢'.repeat(70)} x` },
  ];

  it.each([5, 20, 41, 80, 200])('fits %i cells', (room) => {
    for (const layout of [{}, { bar: () => 1 }, { wrapped: ['note', 'tail'] }]) {
      const widths = renderTable(rows, layout, room)
        .text.split('\n')
        .map((line) => stringWidth(line));
      expect(Math.max(...widths)).toBeLessThanOrEqual(room);
    }
  });

  it('cuts text and not numbers, and names the columns that it leaves out', () => {
    expect(renderTable(rows, {}, 20)).toEqual({
      text: '     id  name\n1234567  東京データ…\n      2  e\u0301\n',
      hidden: ['note', 'tail'],
    });
  });

  it('has bars on a terminal alone', () => {
    const draw = (room) => renderTable([{ n: 2 }, { n: 0.5 }, { n: 0 }], { bar: ({ n }) => n }, room).text;
    expect(draw(13)).toBe('  n\n  2  ████████\n0.5  ████\n  0\n');
    expect(draw(undefined)).toBe('  n\n  2\n0.5\n  0\n');
  });
});

it.each([
  [true, '\r\x1b[KRead 1,000 of 5,000 rows...\r\x1b[K'],
  [false, ''],
])('shows progress and clears it, if standard error is a terminal: %s', (isTTY, expected) => {
  vi.useFakeTimers();
  vi.stubEnv('TERM', 'xterm');
  let text = '';
  const write = (chunk, _encoding, done) => {
    text += chunk;
    done();
  };
  const line = new ProgressLine(Object.assign(new Writable({ write }), { isTTY }));
  line.onProgress({ rows: 1000, total: 5000 });
  expect(text).toBe('');
  vi.advanceTimersByTime(600);
  line.stop();
  vi.useRealTimers();
  vi.unstubAllEnvs();
  expect(text).toBe(expected);
});

it("shows a cable's end as the name of its object", () => {
  const object = { id: 4, url: 'https://netbox.example.com/api/dcim/interfaces/4/', display: 'eth0' };
  expect(shown([{ object_type: 'dcim.interface', object_id: 4, object }])).toBe('eth0');
});
