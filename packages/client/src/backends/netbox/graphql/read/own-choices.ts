import { EXTENSIBLE_ENUM } from '@netbox-ts/catalog/graphql-quirks';
import { extendSchema, type GraphQLSchema, isEnumType, parse } from 'graphql';
import { type Issue, NetBoxError } from '../../../../base/netbox-error.js';
import type { Request } from '../../../common/graphql/request.js';
import { type Checked, check } from '../check/check.js';
import type { Quirks } from '../quirks.js';

/** NetBox writes every enum value in capitals, so no instance can have one that is spelt otherwise. */
const UNKNOWN_VALUE = /Value ["']([A-Z][A-Z\d_]*)["'] does not exist in ["'](\w+)["'] enum/;

/** The advice for each value that was let through, to be given if the server does not know it either. */
export type Doubts = ReadonlyMap<string, string>;

/** Checks against a bundled schema, which lacks the choices that an instance adds: those are left to the server. */
export function checkWithOwnChoices(
  request: Request,
  quirks: Quirks,
  schema: GraphQLSchema,
  doubts: Doubts = new Map(),
): Checked & { readonly doubts: Doubts } {
  try {
    return { ...check(request, quirks, { schema }), doubts };
  } catch (error) {
    const issues = error instanceof NetBoxError ? error.issues : [];
    const added = new Map(
      issues.filter((issue) => mayBeOwn(issue, schema)).map((issue) => [valueIn(issue), issue.fix]),
    );
    if (added.size === 0) throw error;
    const extensions = [...added.keys()].map((id) => `extend enum ${id}`).join('\n');
    const extended = extendSchema(schema, parse(extensions), { assumeValid: true });
    return checkWithOwnChoices(request, quirks, extended, new Map([...doubts, ...added]));
  }
}

/** The enum and the value that a complaint names, whether it is the server's or that of graphql-js. */
export function valueIn({ reason }: Issue): string {
  const [, value, type] = UNKNOWN_VALUE.exec(reason) ?? [];
  return `${type} { ${value} }`;
}

function mayBeOwn({ reason }: Issue, schema: GraphQLSchema): boolean {
  const [, value = '', name = ''] = UNKNOWN_VALUE.exec(reason) ?? [];
  const type = schema.getType(name);
  if (!EXTENSIBLE_ENUM.test(name) || !isEnumType(type)) return false;
  // An added choice gets the prefix that the others have.
  const prefixes = new Set(type.getValues().map((each) => /^[A-Z]+_/.exec(each.name)?.[0] ?? ''));
  return prefixes.size > 1 || [...prefixes].every((prefix) => value.startsWith(prefix));
}
