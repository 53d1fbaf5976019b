import { expect, test } from 'vitest';
import { listQuery } from './list-query.js';

const type = { fields: new Map(['id', 'name', 'config_context', 'interface_count'].map((name) => [name, {}])) };

test.each([
  [{}, ''],
  [{ conditions: [{ key: 'name', values: ['a', 'b'] }] }, 'name=a&name=b'],
  [{ brief: true }, 'brief=true'],
  [{ fields: ['name'] }, 'fields=id,name&exclude=config_context'],
  [{ fields: ['name'], serverVersion: '4.7.0' }, 'fields=id,name'],
  [{ fields: ['config_context'] }, 'fields=id,config_context'],
  [{ ordering: ['-name'] }, 'ordering=-name,id'],
  [{ ordering: ['name', '-id'] }, 'ordering=name,-id'],
  [
    { fields: ['config_context'], ordering: ['-interface_count'] },
    'fields=id,config_context,interface_count&ordering=-interface_count,id',
  ],
])('%j asks for %j', (read, sent) => {
  const query = listQuery({ type, serverVersion: '4.3.3', conditions: [], ordering: [], ...read });
  expect(query.map((pair) => pair.join('=')).join('&')).toBe(sent);
});
