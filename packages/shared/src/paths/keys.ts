import { nearestAdvice } from '@netbox-ts/client/base/nearest';
import type { Issue, RelationDescription, TypeDescription } from 'netbox-ts/core/public';
import type { Describe } from './select.js';

/** One relation that a dotted key crosses. */
export interface Hop {
  readonly from: TypeDescription;
  readonly relation: RelationDescription;
  /** What the client nests between the relation and the far conditions: `some`, `none` or a type's label. */
  readonly through?: string | undefined;
}

/** A dotted key as the relations that it crosses, and the name that it ends in. */
export interface Key {
  readonly hops: readonly Hop[];
  /** The type that `name` belongs to. */
  readonly type: TypeDescription;
  readonly name: string;
  /** Set where the key ends in one type of a relation to several, as `scope.dcim.site` does. */
  readonly target?: string | undefined;
}

type Refusal = Omit<Issue, 'key'>;

const MOST_NAMES = 24;

/** Follows a filter's dotted key. The last name is left for the client to judge. */
export async function resolveKey(describe: Describe, objectType: string, key: string): Promise<Key | Refusal> {
  let names = key.split('.');
  if (names.length > MOST_NAMES || names.includes(''))
    return { reason: `It is not a path of up to ${MOST_NAMES} names.`, fix: 'Write it like site.region.name.' };
  const hops: Hop[] = [];
  let type = await describe(objectType);
  for (;;) {
    if (names[0] === 'custom_fields' && names[1]) names = [`cf_${names[1]}`, ...names.slice(2)];
    const [name = '', ...rest] = names;
    if (rest.length === 0) return { hops, type, name };
    const relation = type.relations.find((each) => each.name === name);
    if (!relation) return noRelation(type, name);

    const { toMany, typeField, targets } = relation;
    const target = typeField ? targets.find((each) => each === rest.slice(0, 2).join('.')) : targets[0];
    if (!target) {
      const named = nearestAdvice(rest.slice(0, 2).join('.'), targets, 'types', '');
      const fix = `Name one, as in ${name}.${targets[0]}.${rest.at(-1)}. ${named}`.trim();
      return { reason: `${name} leads to several types.`, fix };
    }
    const quantifier = toMany && (rest[0] === 'some' || rest[0] === 'none') ? rest[0] : undefined;
    names = rest.slice(typeField ? 2 : quantifier ? 1 : 0);
    if (names.length === 0) {
      if (typeField) return { hops, type, name, target };
      const fix = `Add one, as in ${key}.name=…. Rows without any are ${name}=null, and rows with some ${name}!=null.`;
      return { reason: `${quantifier} needs a filter of ${target} after it.`, fix };
    }
    hops.push({ from: type, relation, through: typeField ? target : toMany ? (quantifier ?? 'some') : undefined });
    type = await describe(target);
  }
}

function noRelation({ objectType, relations, filters }: TypeDescription, name: string): Refusal {
  const names = relations.map((each) => each.name);
  const fix = filters.some((filter) => filter.name === name)
    ? `It is a filter: write ${name}=…, or add a lookup after two underscores, as in ${name}__n=….`
    : nearestAdvice(name, names, 'relations', `Its relations: ${names.join(', ')}.`);
  return { reason: `${objectType} has no relation '${name.slice(0, 100)}'.`, fix };
}
