import { expect, test } from 'vitest';
import { errorsIn, programOf, ROOT } from './compiler.js';

test('cabling takes only its own types and options, and types its amounts', () => {
  const path = `${ROOT}test/types/cabling.ts`;
  expect(errorsIn(programOf([path]), path)).toEqual([]);
});
