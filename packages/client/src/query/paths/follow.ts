import type { Link, Refusal, Relation, TypeModel } from '@netbox-ts/catalog';
import { farType } from '../relations.js';
import type { Scope } from '../scope.js';
import type { Hop } from './path.js';

const MOST_NAMES = 24;

/** A dotted path as the relations that it crosses, and what is left of it then. */
export interface Trail {
  readonly hops: readonly Hop[];
  /** The type that `name` belongs to. */
  readonly type: TypeModel;
  readonly name: string;
  readonly rest: readonly string[];
  /** Set where `name` is a relation too. Without a `link`, it leads to several types and the path names none. */
  readonly relation?: Relation | undefined;
  readonly link?: Link | undefined;
}

/** Every dotted path is read here: a column, a group's key or figure, and the key of a comparison. */
export function follow(type: TypeModel, path: string, scope: Scope): Trail | Refusal {
  const most = Math.max(MOST_NAMES, scope.limits.maxDepth);
  const names = path.split('.');
  if (names.length > most || names.includes(''))
    return { reason: `It is not a path of up to ${most} names.`, fix: 'Write it like site.region.name.' };
  return cross(type, names, scope, []);
}

function cross(type: TypeModel, [name = '', ...after]: readonly string[], scope: Scope, hops: readonly Hop[]): Trail {
  if (name === 'custom_fields' && after[0]) return cross(type, [`cf_${after[0]}`, ...after.slice(1)], scope, hops);
  const relation = scope.relation(type, name);
  const link = relation?.links.find(({ target }) => !relation.typeField || target === after.slice(0, 2).join('.'));
  const rest = link && relation?.typeField ? after.slice(2) : after;
  if (!relation || !link || rest.length === 0) return { hops, type, name, rest, relation, link };
  const quantifier =
    relation.toMany && !relation.typeField && rest.length > 1 && isQuantifier(rest[0]) ? rest[0] : undefined;
  const hop = { from: type, relation, link, quantifier, namesAfter: rest.length };
  return cross(farType(type, relation, link), rest.slice(quantifier ? 1 : 0), scope, [...hops, hop]);
}

export function isQuantifier(name: string | undefined): boolean {
  return name === 'some' || name === 'none';
}

/** The names that stand for a hop in a path. */
export function namesOf({ relation, link }: Hop): string[] {
  return relation.typeField ? [relation.name, link.target] : [relation.name];
}
