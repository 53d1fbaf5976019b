import { NAUTOBOT_GRAPHQL_QUIRKS } from '@netbox-ts/catalog/nautobot/graphql-quirks';
import type { GraphQLSchema } from 'graphql';
import type { Issue } from '../../../base/netbox-error.js';
import { refusingOverflow } from '../../common/graphql/document/parse.js';
import { argumentOf, everyField, type Selected, selectionOf } from '../../common/graphql/document/selection.js';
import { validationIssues } from '../../common/graphql/document/validate.js';
import { bindVariables, coercionIssues } from '../../common/graphql/document/variables.js';
import { MOST_ADVISED } from '../../common/graphql/limits.js';
import { placeOf, refuseAny } from '../../common/graphql/refusal.js';
import type { Request } from '../../common/graphql/request.js';
import { filterSizeIssues, rowLimitIssues } from '../../common/graphql/sizes.js';
import { GRAMMAR } from './grammar.js';

export type Arguments = Readonly<Record<string, unknown>>;

export function quirkIssue(id: keyof typeof NAUTOBOT_GRAPHQL_QUIRKS, key: string, field?: Selected): Issue {
  const { reason, fix } = NAUTOBOT_GRAPHQL_QUIRKS[id];
  return { key, reason, fix, ...placeOf(field?.nodes[0]) };
}

/** The root fields of a valid query. Pure; the values of its filters are judged later, by the model. */
export function check({ operation, variables = {}, limits }: Request, schema: GraphQLSchema): Selected[] {
  return refusingOverflow(() => {
    refuseAny(validationIssues(schema, operation, GRAMMAR));
    const bound = bindVariables(operation, variables);
    const undeclared = Object.keys(variables)
      .filter((name) => variables[name] !== undefined && !Object.hasOwn(bound, name))
      .slice(0, MOST_ADVISED)
      .map((name) => quirkIssue('undeclared-variable', `$${name}`));
    refuseAny([...undeclared, ...coercionIssues(schema, operation, bound, GRAMMAR)]);
    const roots = selectionOf(schema, operation, bound);
    const fields = everyField(roots);
    refuseAny(filterSizeIssues(fields.filter(({ isList }) => isList).map(filtersOf), limits));
    refuseAny([
      ...fields.flatMap(argumentIssues),
      ...roots.flatMap((root) => rowLimitIssues(root, pageOf(root).limit, limits)),
    ]);
    return roots;
  });
}

function argumentIssues(field: Selected): Issue[] {
  const { args, path, isList } = field;
  if (!isList) return isLookup(field) && !args.id ? [quirkIssue('no-id', `${path}.id`, field)] : [];
  const { limit, offset } = pageOf(field);
  return [
    ...(limit < 1 || offset < 0 ? [quirkIssue('zero-limit', `${path}.${limit < 1 ? 'limit' : 'offset'}`, field)] : []),
    ...('type' in args && '_type' in args ? [quirkIssue('both-types', `${path}._type`, field)] : []),
  ];
}

/** Whether it is a root field that finds one row by its id. */
export function isLookup(field: Selected): boolean {
  return field.isRoot && !field.isList && argumentOf(field, 'id') !== undefined;
}

/** A list's conditions, under the names that REST has for them. */
export function filtersOf({ args }: Selected): Arguments {
  const { limit: _limit, offset: _offset, _type, ...filters } = args;
  return '_type' in args ? { type: _type, ...filters } : filters;
}

/** The rows of a list that the caller asks for. Null, like no argument, leaves that end open. */
export function pageOf({ args: { limit, offset } }: Selected): { limit: number; offset: number } {
  return {
    limit: typeof limit === 'number' ? limit : Number.POSITIVE_INFINITY,
    offset: typeof offset === 'number' ? offset : 0,
  };
}

export function isPaged(list: Selected): boolean {
  const { limit, offset } = pageOf(list);
  return offset > 0 || Number.isFinite(limit);
}
