import { Readable } from 'node:stream';
import { expect, it } from 'vitest';
import { parseComparisons } from './comparisons.js';
import { readDocument } from './document.js';
import { parseObject } from './json.js';

it('splits at the first sign, and gathers a repeated key', () => {
  expect(parseComparisons(['id=1', 'site.name=a=b.c', 'id=007', 'id!=3', 'q=a,b!=c'])).toEqual([
    { key: 'id', values: ['1', '007'], isNegated: false },
    { key: 'site.name', values: ['a=b.c'], isNegated: false },
    { key: 'id', values: ['3'], isNegated: true },
    { key: 'q', values: ['a,b!=c'], isNegated: false },
  ]);
});

it.each([
  ['=x', 'key=value'],
  ['akron', 'q=…'],
  ['interfaces.none', 'interfaces=null'],
  ['vid>=5', 'vid__gte=…'],
])('refuses %s', (word, fix) => {
  expect(() => parseComparisons([word])).toThrow(fix);
});

it.each([
  ['[]', 'not an object'],
  ['{"OR": [], "OR" : []}', 'same key twice'],
  ['{"id": 9007199254740993}', 'rounded'],
])('refuses the JSON %s', (text, reason) => {
  expect(() => parseObject('--filters', text, '{}')).toThrow(reason);
});

it('takes JSON whose text looks like keys', () => {
  expect(parseObject('--filters', '{"q": "a\\": b:", "NOT": {"q": ":"}}', '{}')).toEqual({
    q: 'a": b:',
    NOT: { q: ':' },
  });
});

const DOCUMENT = '{ site_list { name } }\r\n# Zürich\r\n';
const marked = `\ufeff${DOCUMENT}`;

it.each([
  ['UTF-8', Buffer.from(DOCUMENT)],
  ['UTF-8 with a mark', Buffer.from(marked)],
  ['UTF-16', Buffer.from(marked, 'utf16le')],
  ['big-endian UTF-16', Buffer.from(marked, 'utf16le').swap16()],
])('reads a document in %s', async (_, bytes) => {
  expect(await readDocument('-', Readable.from([bytes]))).toBe(DOCUMENT);
});

it('does not guess at another encoding, or wait at a terminal', async () => {
  await expect(readDocument('-', Readable.from([Buffer.from(DOCUMENT, 'latin1')]))).rejects.toThrow('Save it as UTF-8');
  await expect(readDocument(undefined, Object.assign(Readable.from([]), { isTTY: true }))).rejects.toThrow('None was');
});
