import { splitKey } from '@netbox-ts/catalog';
import { type Member, type Members, type RootList, rootListOf, rowMapping } from '@netbox-ts/catalog/graphql-rows';
import { SharedLoad } from '../../../../base/shared-load.js';
import type { Transport } from '../../../../http/types.js';
import { dataOf } from '../../../common/graphql/answer.js';
import { HOUR } from '../../../common/instance.js';
import type { Read } from './read.js';

/* The whole GraphQL schema takes NetBox seconds to describe, so only the types that a read needs are asked for. */

interface TypeReference {
  readonly kind: string;
  readonly name: string | null;
  readonly ofType?: TypeReference | null;
  readonly possibleTypes?: readonly { name: string }[] | null;
}

interface Described {
  readonly name: string;
  readonly type: TypeReference;
  readonly args?: readonly Described[];
}

type Answer = Record<string, { members: Described[] } | null>;

const UNION = 'possibleTypes { name }';
const TYPE = `type { kind name ${UNION} ofType { kind name ${UNION} } }`;
const ROOT_LISTS = `{ __type(name: "Query") { members: fields { name args { name type { name } } type { ofType { ofType { ofType { name } } } } } } }`;

/** By the identity of a server, and then by query. */
const loads = new WeakMap<object, Map<string, SharedLoad<Answer, Transport>>>();

/** Gives the mapping of a type to this server's own GraphQL schema, or nothing if that has no list of it. */
export function mappingsOn(transport: Transport, identity: object, signal: AbortSignal | undefined): Read['mappingOf'] {
  const own = loads.get(identity) ?? new Map<string, SharedLoad<Answer, Transport>>();
  loads.set(identity, own);
  function ask(query: string): Promise<Answer> {
    const send = async (by: Transport, ending: AbortSignal): Promise<Answer> =>
      dataOf(await by.postGraphql({ query }, { signal: ending }), 'NetBox') as Answer;
    const load = own.get(query) ?? new SharedLoad(send, HOUR);
    own.set(query, load);
    return load.get(transport, signal, transport.timeout);
  }

  return async (type, keys = []) => {
    const root = rootListOf(type, (await ask(ROOT_LISTS)).__type?.members.flatMap(rootListIn) ?? []);
    if (!root) return undefined;
    const { fields, filters } = await ask(
      `{ fields: __type(name: "${root.object}") { members: fields { name ${TYPE} } } filters: __type(name: "${root.input}") { members: inputFields { name type { kind name } } } }`,
    );
    const inputs = membersOf(filters?.members);
    // A filter with a required key cannot ask for all rows.
    if ([...inputs.values()].some(({ isRequired }) => isRequired)) return undefined;
    const enums = [...new Set(keys.map((key) => splitKey(key).base))].map(async (key) => {
      const name = /^\w+Enum/.exec(inputs.get(key)?.type ?? '')?.[0];
      const found = name ? (await ask(`{ __type(name: "${name}") { members: enumValues { name } } }`)).__type : null;
      return [key, found?.members?.map((each) => each.name) ?? []] as const;
    });
    return rowMapping(type, {
      ...root,
      fields: membersOf(fields?.members),
      filters: inputs,
      enums: new Map(await Promise.all(enums)),
    });
  };
}

function rootListIn({ name, type, args = [] }: Described): RootList | [] {
  const object = type.ofType?.ofType?.ofType?.name;
  const [input, paging] = ['filters', 'pagination'].map((key) => args.find((each) => each.name === key)?.type.name);
  return object && input && paging ? { list: name, object, input } : [];
}

function membersOf(described: readonly Described[] = []): Members {
  return new Map(described.map(({ name, type }) => [name, memberOf(type)]));
}

function memberOf(type: TypeReference): Member {
  const isRequired = type.kind === 'NON_NULL';
  const { kind, name, possibleTypes } = (isRequired && type.ofType) || type;
  return { type: name ?? '', isList: kind === 'LIST', isRequired, members: possibleTypes?.map((each) => each.name) };
}
