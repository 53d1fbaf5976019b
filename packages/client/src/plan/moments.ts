import type { TypeModel } from '@netbox-ts/catalog';
import { everyQuery, type Query, type Related } from '../query/query.js';
import { sum } from './split.js';

/** The joins, at any depth, whose outcome changes when a far row is added or deleted. */
export function joinsToMany(query: Query): Related[] {
  return [...everyQuery(query)].flatMap(({ joins }) =>
    joins.filter((join): join is Related => join.is === 'related' && join.relation.toMany),
  );
}

/**
 * The types that must stay as they are while a query's steps run. There are none where one read settles the answer for
 * each row. With two, as for `some` beside `none`, a row could pass one before a write and the other after it.
 */
export function typesToWatch(query: Query): TypeModel[] {
  if (decidingReads(query) <= 1) return [];
  return [...new Set(joinsToMany(query).map(({ far }) => far.type))];
}

function decidingReads({ joins }: Query): number {
  const each = joins.map((join) => {
    if (join.is === 'and') return decidingReads(join.query);
    if (join.is === 'or') return Math.max(0, ...join.branches.map(decidingReads));
    if (join.is === 'related') return Math.max(Number(join.relation.toMany), decidingReads(join.far));
    // To find that there is no such row, every read that could find one must come up empty at the same moment.
    return sum(joinsToMany(join.query).map(({ far }) => 1 + far.joins.length));
  });
  return sum(each);
}
