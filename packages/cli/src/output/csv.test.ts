import { expect, test } from 'vitest';
import { excelLines } from './csv.js';

const line = excelLines('en');

test.each([
  '007',
  '1/1',
  '0/0/1',
  '1E5',
  '12345678901234567',
  '10.100.100.100',
  '1-2',
  'MAR1',
  '10:30',
  '5%',
  'true',
  '=1+1',
  '-x',
  '@a',
])('Excel gets %s as a text that it leaves alone', (text) => expect(line([text, 1])).toBe(`"=""${text}""",1\r\n`));

test.each(['eth0', 'Zürich 1', '2024-03-01', '2024-03-01T08:00:00Z', 'may', -1.5, true])(
  'Excel gets %s as it is',
  (value) => expect(line([value, null])).toBe(`${value},\r\n`),
);

test('a formula cannot break out of its quotes, and a long one gets an apostrophe', () => {
  expect(line(['="&A1&"'])).toBe('"=""=""""&A1&"""""""\r\n');
  expect(line([`=${'x'.repeat(300)}`])).toBe(`'=${'x'.repeat(300)}\r\n`);
});

test('where numbers have a decimal comma, cells are parted by semicolons', () => {
  expect(excelLines('de')(['a;b', 1.5, 'c'])).toBe('"a;b";"1,5";c\r\n');
});
