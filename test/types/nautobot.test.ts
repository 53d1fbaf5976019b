import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { errorsIn, programOf, ROOT } from './compiler.js';

const path = `${ROOT}test/types/nautobot.ts`;
const lines = readFileSync(path, 'utf8').split('\n');
const errors = errorsIn(programOf([path]), path);
const expectations = lines.flatMap((written, line) => {
  const [, code, words] = /^([\w(].*) \/\/ error: (.*)/.exec(written) ?? [];
  return words ? { code, words, line } : [];
});

test.each(expectations.map((each) => [each.code, each]))('%s', (_, { words, line }) => {
  const messages = errors.filter((error) => error.line === line).map(({ message }) => message);
  expect(messages.join('\n')).toContain(words);
});

test('every other line compiles', () => {
  const others = errors.filter((error) => !expectations.some(({ line }) => line === error.line));
  expect(others.map(({ line, message }) => `${lines[line]}\n${message}`)).toEqual([]);
});

test('no error names NetBox', () => {
  expect(errors.filter(({ message }) => message.includes('NetBox'))).toEqual([]);
});
