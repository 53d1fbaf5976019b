import { loadProduct } from 'netbox-ts/live';
import { describe, expect, it } from 'vitest';
import { commaNames, flag, names, object, readArguments, required, text, whole } from './arguments.js';
import { toolsFor } from './index.js';
import { liftOptions } from './lift-options.js';

const TOOLS = toolsFor(await loadProduct('netbox'));

const set = {
  type: required(text()),
  filters: object(''),
  fields: names(''),
  ordering: commaNames(''),
  limit: whole(1),
  brief: flag(''),
};
const read = (given) => readArguments(set, { type: 't', ...given });

describe('readArguments', () => {
  it.each([
    [{ filters: '{"site":"a","id":[1]}' }, { filters: { site: 'a', id: [1] } }],
    [{ fields: '["id","name"]' }, { fields: ['id', 'name'] }],
    [{ fields: 'id, name' }, { fields: ['id', 'name'] }],
    [{ ordering: ['site', '-name'] }, { ordering: ['site', '-name'] }],
    [{ limit: '50' }, { limit: 50 }],
    [{ brief: 'False' }, { brief: false }],
    [{ brief: true }, { brief: true }],
    [{ type: 100 }, { type: '100' }],
    [{ limit: null, ordering: '', filters: null }, {}],
  ])('reads %j', (given, expected) => {
    expect(read(given)).toEqual({ type: 't', ...expected });
  });

  it.each([
    [{ filter: {} }, 'filter: There is no such argument. Did you mean filters?'],
    [{ type: null }, 'type: It is missing.'],
    [{ filters: "{'site': 'a'}" }, 'Give a JSON object, with double quotes.'],
    [{ filters: [] }, 'Give a JSON object'],
    [{ fields: "['id']" }, 'Give a JSON list of names.'],
    [{ fields: [1] }, 'Give a JSON list of names.'],
    [{ limit: 0 }, 'at least 1'],
    [{ limit: '1.5' }, 'a whole number'],
    [{ limit: true }, 'a whole number'],
    [{ brief: 'maybe' }, 'true or false'],
  ])('refuses %j', (given, message) => {
    expect(() => read(given)).toThrow(message);
  });
});

describe('liftOptions', () => {
  it('moves options out of the filters, and keeps every condition', () => {
    expect(liftOptions({ filters: '{"limit":3,"q":"a","site":null}', offset: 1 })).toEqual({
      filters: { q: 'a', site: null },
      limit: 3,
      offset: 1,
    });
  });

  it('refuses two values for one option', () => {
    expect(() => liftOptions({ filters: { limit: 3 }, limit: 4 })).toThrow('limit: It has another value');
  });
});

describe('the limits on input', () => {
  const tool = (name) => TOOLS.find(({ listing }) => listing.name === name);
  const prepare = (given) => () => tool('netbox_get_objects').prepare({ object_type: 'dcim.site', ...given });
  const many = (count) => Array.from({ length: count }, (_, at) => `k${at}`);

  it.each([
    ['300 keys', { filters: Object.fromEntries(many(301).map((key) => [key, 1])) }],
    ['2000 values', { filters: { id: many(2001) } }],
    ['300 at most', { ordering: many(301).join() }],
    ['64 levels', { limit: 1, filters: `{"limit":${'['.repeat(20_000)}${']'.repeat(20_000)}}` }],
    ['100000 characters', { filters: { q: 'a'.repeat(100_001) } }],
    ['above 2^53', { filters: { id: [2 ** 53 + 2] } }],
    ['above 2^53', { filters: '{"id":9007199254740993}' }],
    ['object_type: A number above 2^53', { object_type: 2 ** 60 }],
  ])('refuses more than %s', (words, given) => {
    expect(prepare(given)).toThrow(words);
  });

  it('takes a large id as text in a filter, and refuses it as object_id', () => {
    expect(prepare({ filters: { id: '9007199254740993' } })).not.toThrow();
    const given = { object_type: 'dcim.site', object_id: '9007199254740993' };
    expect(() => tool('netbox_get_object_by_id').prepare(given)).toThrow('object_id');
  });
});
