import { expect, test } from 'vitest';
import { errorsIn, programOf, ROOT } from './compiler.js';

test('watches, cabling and far ends are checked and typed', () => {
  const path = `${ROOT}test/types/cabling.ts`;
  expect(errorsIn(programOf([path]), path)).toEqual([]);
});
