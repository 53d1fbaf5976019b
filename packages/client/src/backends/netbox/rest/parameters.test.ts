import { createModel } from '@netbox-ts/catalog';
import { expect, test } from 'vitest';
import { catalog } from '../../../../../../generated/v4.3/catalog.js';
import { rawTerm } from '../../../query/query.js';
import { listParameters } from './parameters.js';

const deviceOn = (netboxVersion) => createModel({ ...catalog, netboxVersion }).type('dcim.device');

test.each([
  [{}, ''],
  [{ terms: [rawTerm('name', ['a', 'b'])] }, 'name=a&name=b'],
  [{ brief: true }, 'brief=true'],
  [{ fields: ['name'] }, 'fields=id,name&exclude=config_context'],
  [{ fields: ['name'], type: deviceOn('4.7.0') }, 'fields=id,name'],
  [{ fields: ['config_context'] }, 'fields=id,config_context'],
  [{ ordering: ['-name'] }, 'ordering=-name,id'],
  [{ ordering: ['name', '-id'] }, 'ordering=name,-id'],
  [
    { fields: ['config_context'], ordering: ['-interface_count'] },
    'fields=id,config_context,interface_count&ordering=-interface_count,id',
  ],
])('%j asks for %j', (read, sent) => {
  const query = listParameters({ type: deviceOn('4.3.3'), terms: [], ordering: [], ...read });
  expect(query.map((pair) => pair.join('=')).join('&')).toBe(sent);
});
