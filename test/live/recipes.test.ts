import { readFileSync } from 'node:fs';
import { format } from 'node:util';
import { createClient, diffChange } from 'netbox-ts';
import { expect, test } from 'vitest';
import { live } from './netbox.js';

const page = readFileSync(new URL('../../docs/recipes.md', import.meta.url), 'utf8');
const recipes = [...page.matchAll(/^### ([^\n]*)\n+```ts\n(.*?)^```\n+```text\n(.*?)\n```/gms)].map((match) =>
  match.slice(1),
);
const netbox = createClient({ url: live.url, token: live.token });
const AsyncFunction = (async () => {}).constructor;

// The recipes have no annotations, so they run as they stand. The docs' own test checks their types.
test.each(recipes)('%s', async (_question, code, printed) => {
  const lines = [];
  const console = { log: (...values) => lines.push(format(...values)) };
  await new AsyncFunction('netbox', 'diffChange', 'console', code)(netbox, diffChange, console);
  expect(lines.join('\n')).toBe(printed);
});

test('no recipe is left out', () => {
  expect(recipes).toHaveLength(page.match(/^### /gm).length);
});
