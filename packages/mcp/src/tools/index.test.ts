import { getEncoding } from 'js-tiktoken';
import { expect, it } from 'vitest';
import { CODE_MODE_TOOLS } from './index.js';

const listings = CODE_MODE_TOOLS.map(({ listing }) => listing);

it.each(listings)('$name is read-only and has a schema that every model accepts', ({ annotations, inputSchema }) => {
  expect(annotations.readOnlyHint).toBe(true);
  expect(JSON.stringify(inputSchema)).not.toMatch(/anyOf|oneOf|allOf|\$ref/);
  for (const { type, items } of Object.values(inputSchema.properties)) {
    expect(type).toBeTypeOf('string');
    expect(items !== undefined).toBe(type === 'array');
  }
});

it('lists all tools in at most 2,000 tokens', () => {
  expect(getEncoding('o200k_base').encode(JSON.stringify(listings)).length).toBeLessThanOrEqual(2000);
});
