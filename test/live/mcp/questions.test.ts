import { getEncoding } from 'js-tiktoken';
import { afterAll, expect, it } from 'vitest';
import { QUESTIONS } from './questions.js';
import { serveAdministrator } from './serve.js';

const mcp = await serveAdministrator();
afterAll(() => mcp.close());

const encoding = getEncoding('o200k_base');
const tokensOf = (text) => encoding.encode(text).length;
const sorted = (rows) => rows.map((row) => JSON.stringify(row)).sort();
const results = [];

it.each(QUESTIONS)('$topic: $question', async ({ ask, answer }) => {
  const rows = await ask(async (tool, given) => {
    results.push(await mcp.text(tool, given));
    return JSON.parse(results.at(-1));
  });
  expect(sorted(rows)).toEqual(sorted(answer));
});

it('all of them take at most 30 calls and 10,000 tokens of results', () => {
  expect(results.length).toBeLessThanOrEqual(30);
  expect(tokensOf(results.join('\n'))).toBeLessThanOrEqual(10_000);
});

it('dcim.device is described in at most 1,500 tokens, custom fields and all', async () => {
  expect(tokensOf(await mcp.text('netbox_describe', { object_type: 'dcim.device' }))).toBeLessThanOrEqual(1500);
});
