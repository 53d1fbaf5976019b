import { expect, test } from 'vitest';
import { serverRequirements } from './virtualenv.js';

test('drops extras and documentation tools, and takes psycopg as a wheel', () => {
  const declared = ['Django==6.0', 'mkdocs-material==9', 'boto3; extra == "s3"', 'psycopg[c,pool]==3.3'];
  expect(serverRequirements(declared)).toEqual(['Django==6.0', 'psycopg[binary,pool]==3.3']);
});
