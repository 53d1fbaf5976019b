import type { Link, Relation, TypeModel } from '@netbox-ts/catalog';
import { nearestAdvice } from '../base/nearest.js';
import { integerIssues } from '../base/options.js';
import { isPlainObject, type Row } from '../base/records.js';
import { show } from '../base/show.js';
import { checkNested } from './filters/check.js';
import { changed, type Include, type Query, queryOf } from './query.js';
import { farType, linksNamed } from './relations.js';
import { below, type Position } from './scope.js';
import { checkFields, checkOrdering } from './shape.js';

const KEYS = ['fields', 'include'];

/** Checks an `include` option, without I/O. Problems go to the scope. */
export function checkInclude(type: TypeModel, include: unknown, position: Position): Include[] {
  const { scope, path } = position;
  if (include === undefined) return [];
  if (!isPlainObject(include)) {
    scope.add('', {
      key: path.slice(0, -1),
      reason: `${show(include)} is not a plain object.`,
      fix: 'Give an object such as { site: true }.',
    });
    return [];
  }
  const relations = scope.relationsOf(type);
  return Object.entries(include).flatMap(([name, value]): Include | [] => {
    if (value === undefined || value === false || scope.isFull) return [];
    const relation = scope.relation(type, name);
    if (!relation) {
      if (scope.defers(type, name, path)) return [];
      const fix = nearestAdvice(
        name,
        relations.keys(),
        'relations',
        `Its relations: ${[...relations.keys()].join(', ')}.`,
      );
      scope.add(path, { key: name.slice(0, 100), reason: `${type.label} has no such relation.`, fix });
      return [];
    }
    const inner = below(position, name);
    const target = (link: Link, given: unknown, at: Position): Include['targets'][number] => ({
      link,
      query: checkIncluded(farType(type, relation, link), relation, given, at),
    });
    if (!scope.enter(position.depth)) return [];
    if (!relation.typeField || !isPlainObject(value))
      return { relation, targets: relation.links.map((link) => target(link, value, inner)) };
    const named = linksNamed(type, relation, value, inner);
    return {
      relation,
      targets: named.map(({ link, key }) => target(link, value[key], below({ ...inner, depth: position.depth }, key))),
    };
  });
}

function checkIncluded(type: TypeModel, { toMany }: Relation, given: unknown, position: Position): Query {
  const { scope, path } = position;
  if (given === true || scope.isFull) return queryOf(type);
  const allowed = toMany ? [...KEYS, 'filters', 'ordering', 'limit'] : KEYS;
  const stray = isPlainObject(given) ? Object.keys(given).find((key) => !allowed.includes(key)) : '';
  if (stray !== undefined) {
    const reason = stray ? 'An include has no such option here.' : `${show(given)} is not true or an object.`;
    const fix =
      stray === 'filters'
        ? 'Only a list takes filters. To choose rows by this relation, put the condition in the outer filters.'
        : `Give true, or an object with ${allowed.join(', ')}.`;
    scope.add('', { key: stray ? path + stray.slice(0, 100) : path.slice(0, -1), reason, fix });
    return queryOf(type);
  }
  const { fields, include, filters, ordering, limit } = given as Row;
  scope.add(path, ...integerIssues('limit', limit, 1));
  return changed(
    filters === undefined ? queryOf(type) : checkNested(type, filters, { ...position, path: `${path}filters.` }),
    {
      ...checkFields(type, fields, undefined, position),
      ...checkOrdering(type, ordering, { byClient: true }, position),
      most: limit as number | undefined,
      include: checkInclude(type, include, { ...position, path: `${path}include.` }),
    },
  );
}
