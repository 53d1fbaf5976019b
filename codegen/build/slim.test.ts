import { expect, test } from 'vitest';
import { catalog } from '../../generated/v4.3/catalog.js';
import { packedModule, withoutProofs } from './slim.js';

test('a packed catalog unpacks to the same data in the same order', () => {
  const unpacked = new Function(packedModule(catalog).replace('export { catalog };', 'return catalog;'))();
  expect(JSON.stringify(unpacked) === JSON.stringify(catalog)).toBe(true);
});

test("only a quirk's own proof and summary are dropped", () => {
  const source = "[{ about: 'a', effect: { about: 1 }, proof: { get: 'b' }, fix: 'c' }, { proof: 2 }]";
  expect(withoutProofs(source)).toBe(
    "[{ about: undefined, effect: { about: 1 }, proof: undefined, fix: 'c' }, { proof: 2 }]",
  );
});

test('its words are dropped only where no message shows them', () => {
  const quirk = (is) => `({ about: 'a', effect: { is: '${is}' }, reason: 'b' })`;
  expect(withoutProofs(quirk('corrected'))).toContain('reason: undefined');
  expect(withoutProofs(quirk('noted'))).toContain("reason: 'b'");
});
