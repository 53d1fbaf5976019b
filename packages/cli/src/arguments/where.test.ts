import { expect, it } from 'vitest';
import { parseWhere, testOf, whereText } from './where.js';

function read(text, isUntyped = false) {
  const written = parseWhere(text);
  return written.json ?? { [written.path]: testOf(written, isUntyped) };
}

it.each([
  ['interface_count>48', { interface_count: { gt: '48' } }],
  [' rack.u_height >= -1.5 ', { 'rack.u_height': { gte: '-1.5' } }],
  ['name==a=b', { name: { equals: 'a=b' } }],
  ['name=*a', { name: { equals: '*a' } }],
  ['name<>Salt and Pepper', { name: { not: 'Salt and Pepper' } }],
  ['serial=', { serial: { equals: '' } }],
  ['rack=null', { rack: { isNull: true } }],
  ['rack is not null', { rack: { isNull: false } }],
  ['name="null"', { name: { equals: 'null' } }],
  ["name='a and b=1'", { name: { equals: 'a and b=1' } }],
  ['tenant!=@site.tenant', { tenant: { not: { path: 'site.tenant' } } }],
  ['name contains null', { name: { contains: 'null' } }],
  ['name starts with a b', { name: { startsWith: 'a b' } }],
  ['name endswith 1', { name: { endsWith: '1' } }],
  ['name in a, "b,c",null', { name: { in: ['a', 'b,c', null] } }],
  ['id not in (1, 2)', { id: { notIn: ['1', '2'] } }],
  ['{"id": {"gt": 1}}', { id: { gt: 1 } }],
])('reads %s', (text, where) => expect(read(text)).toEqual(where));

it.each([
  ['a.b>48', { gt: 48 }],
  ['a.b=48', { in: [48, '48'] }],
  ['a.b!=true', { notIn: [true, 'true'] }],
  ['a.b="48"', { equals: '48' }],
  ['a.b=007', { equals: '007' }],
  ['a.b contains 48', { contains: '48' }],
])("types %s inside users' JSON", (text, test) => expect(read(text, true)).toEqual({ 'a.b': test }));

it.each([
  ['interface_count', 'is not a test'],
  ['name=~a', 'is not a test'],
  ['id=>1', 'is not a test'],
  ['name like a', 'is not a test'],
  ['id>', 'no value'],
  ['name=a and id>1', 'more than one test'],
  ['name=a,serial=b', 'more than one test'],
  ['{id: 1}', 'not JSON'],
])('refuses %s', (text, reason) => expect(() => read(text)).toThrow(reason));

it.each([
  { gt: '48' },
  { equals: 'null' },
  { equals: '@a' },
  { not: 'a and b=1' },
  { contains: ' "a" ' },
  { notIn: ['a,b', 'c', null] },
  { lt: { path: 'b.c' } },
  { isNull: false },
])('reads %j back from its own advice', (test) => {
  expect(read(whereText('a', ...Object.entries(test)[0]))).toEqual({ a: test });
});
