import type { TypeModel } from '@netbox-ts/catalog';
import { type GraphQLField, getNamedType, isObjectType } from 'graphql';
import type { Selected } from '../../../common/graphql/document/selection.js';
import type { Arguments } from '../check.js';
import type { Prepared } from '../prepare.js';

/** How to tell whether a row has a link that GraphQL showed as empty. A row must pass each part that is given. */
export interface Witness {
  /** Filters see hidden rows too. These arguments find the rows that have the link, whose `select` is then still empty. */
  readonly filter?: {
    readonly list: GraphQLField<unknown, unknown>;
    readonly args: Arguments;
    readonly select: string;
  };
  /** REST sends the id of a hidden row. With `target`, only a link to that type counts. */
  readonly rest?: { readonly type: TypeModel; readonly field: string; readonly target?: string | undefined };
  /** It sees only some of the links. */
  readonly isPartial?: true;
}

/** Nothing where neither a filter nor a field of REST shows the link. */
export function witnessOf({ schema, typeOf }: Prepared, selected: Selected): Witness | undefined {
  const { parentType, field, isList } = selected;
  const { name } = field;
  const roots = Object.values(schema.getQueryType()?.getFields() ?? {});
  const list = roots.find(({ type, args }) => getNamedType(type) === parentType && args.length > 1);
  const takes = (key: string): boolean => list?.args.some((each) => each.name === key) === true;
  const type = typeOf(parentType.name);
  if (!list || !takes('id') || !isObjectType(parentType)) return undefined;

  function having(link: string, select = `${name} { id }`): Witness | undefined {
    const args = takes(`${link}__isnull`)
      ? { [`${link}__isnull`]: false }
      : takes(`has_${link}`) && { [`has_${link}`]: true };
    return list && args ? { filter: { list, args, select } } : undefined;
  }
  function inRest(link: string, target?: string): Witness | undefined {
    const kind = type?.fields.get(link)?.kind ?? '';
    const isLink = /^(object|list|json)$/.test(kind) || link.startsWith('rel_');
    return type && isLink ? { rest: { type, field: link, target } } : undefined;
  }

  const exact = having(name);
  if (exact) return exact;
  // A device's interfaces with those of its modules, or of its virtual chassis.
  const own = having(/^(?:all|vc|common_vc)_(\w+)$/.exec(name)?.[1] ?? '');
  if (own) return { ...own, isPartial: true };
  // `cable_peer_interface` is the `cable_peer` where that is an interface.
  const end = name.startsWith('cable_peer') ? 'cable_peer' : name.startsWith('connected_') && 'connected_endpoint';
  const peer = end && end in parentType.getFields() && inRest(end, typeOf(selected.type.name)?.label);
  if (peer) return { ...having('cable', `${end} { __typename }`), ...peer };
  // A prefix's `location` is the one of its `locations`.
  const rest = inRest(name) ?? (isList ? undefined : inRest(`${name}s`));
  return rest && { ...(/^primary_ip[46]$/.test(name) && having('primary_ip')), ...rest };
}
