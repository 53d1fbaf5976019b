import { getNamedType, isListType } from 'graphql';
import type { Selected } from '../../../common/graphql/document/selection.js';
import { NO_ID } from '../arguments.js';
import type { Prepared } from '../prepare.js';
import { askLists } from '../send.js';

const MOST_TRIED = 3;

/**
 * Whether the row exists for which a lookup by id gave null; nothing if Nautobot cannot tell. Both of its APIs treat a
 * hidden row as a missing one, but a filter that names a row rejects only an id that no row has.
 */
export async function exists(query: Prepared, { field, type, args }: Selected): Promise<boolean | undefined> {
  const label = query.typeOf(type.name)?.label;
  const naming = Object.values(query.schema.getQueryType()?.getFields() ?? {}).flatMap((list) => {
    const named = list.args.find(({ name, type }) => name === field.name && isListType(type));
    const target = named && query.typeOf(getNamedType(list.type).name)?.filters.get(named.name)?.target?.type;
    return label && target === label ? list : [];
  });
  const tried = naming.slice(0, MOST_TRIED);
  if (tried.length === 0) return undefined;
  const requests = tried.flatMap((list) =>
    [args.id, NO_ID].map((id) => ({ list, args: { [field.name]: [id], limit: 1 }, select: 'id' })),
  );
  const { data } = await askLists(query, requests);
  const isRejected = (at: number): boolean => data?.[`list${at}`] === null;
  // A filter that takes the id which no row has says nothing.
  const verdicts = tried.flatMap((_list, at) => (isRejected(2 * at + 1) ? !isRejected(2 * at) : []));
  return verdicts.length > 0 ? verdicts.includes(true) : undefined;
}
