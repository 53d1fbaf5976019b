import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { errorsIn, programOf, ROOT } from './compiler.js';

const path = `${ROOT}test/types/calls.ts`;
const source = readFileSync(path, 'utf8');
const lines = source.split('\n');

/** Vitest's own `expectTypeOf` needs strictNullChecks. */
const LOOSE_EXPECT = [
  'type Same<A, B> = 0 extends 1 & A ? [never] : [A, B] extends [B, A] ? [] : [never];',
  'declare function expectTypeOf<A>(value: A): { toEqualTypeOf<B>(...same: Same<A, B>): void;',
  'toBeUnknown(...same: Same<A, unknown>): void; not: { toHaveProperty<K extends string>(key: Exclude<K, keyof A>): void } };',
].join(' ');

describe.each([
  { name: 'strict', strict: true, text: source },
  { name: 'strict: false', strict: false, text: source.replace(/^import .* from 'vitest';/m, LOOSE_EXPECT) },
])('under $name', ({ strict, text }) => {
  const errors = errorsIn(programOf([], new Map([[path, text]]), { strict, noUncheckedIndexedAccess: strict }), path);
  const expectations = lines.flatMap((written, line) => {
    const [, code, onlyStrict, words] = /^(\w.*) \/\/ (strict )?error: (.*)/.exec(written) ?? [];
    return words && (strict || !onlyStrict) ? { code, words, line } : [];
  });

  test.each(expectations.map((each) => [each.code, each]))('%s', (_, { words, line }) => {
    const messages = errors.filter((error) => error.line === line).map(({ message }) => message);
    expect(messages.join('\n')).toContain(words);
  });

  test('every other line compiles', () => {
    const others = errors.filter((error) => !expectations.some(({ line }) => line === error.line));
    expect(others.map(({ line, message }) => `${lines[line]}\n${message}`)).toEqual([]);
  });
});
