import { getEncoding } from 'js-tiktoken';
import { loadProduct } from 'netbox-ts/live';
import { describe, expect, it } from 'vitest';
import { instructionsFor } from '../instructions.js';
import { toolsFor } from './index.js';

const encoding = getEncoding('o200k_base');

describe.each([
  ['netbox', /nautobot/i],
  ['nautobot', /netbox/i],
])('for %s', async (key, other) => {
  const product = await loadProduct(key);
  const listings = toolsFor(product, true).map(({ listing }) => listing);

  it.each(listings)('$name is read-only and has a schema that every model accepts', ({ annotations, inputSchema }) => {
    expect(annotations.readOnlyHint).toBe(true);
    expect(JSON.stringify(inputSchema)).not.toMatch(/anyOf|oneOf|allOf|\$ref/);
    for (const { type, items } of Object.values(inputSchema.properties)) {
      expect(type).toBeTypeOf('string');
      expect(items !== undefined).toBe(type === 'array');
    }
  });

  it('lists all tools in fewer than 2,100 tokens', () => {
    expect(encoding.encode(JSON.stringify(listings)).length).toBeLessThan(2100);
  });

  it('speaks of no other product', () => {
    expect(JSON.stringify(listings) + instructionsFor(product, true)).not.toMatch(other);
  });
});
