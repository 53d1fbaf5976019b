import { advice, remedy, type Text } from '@netbox-ts/catalog';
import { type GraphQLInputObjectType, getNamedType, isInputObjectType } from 'graphql';
import { conditionForm } from './value.js';

const LONGEST_KEY = 200;

/** REST's lookups, and Django's, as GraphQL operators. */
const OPERATORS = new Map(
  Object.entries({
    ic: 'i_contains',
    icontains: 'i_contains',
    ie: 'i_exact',
    iexact: 'i_exact',
    isw: 'i_starts_with',
    startswith: 'starts_with',
    iew: 'i_ends_with',
    endswith: 'ends_with',
    iregex: 'i_regex',
    in: 'in_list',
    isnull: 'is_null',
    eq: 'exact',
    equals: 'exact',
  }),
);

/** The working form for a key that `owner` lacks, where it is spelt as in REST; else nothing. */
export function fixForKey(key: string, owner: GraphQLInputObjectType): Text {
  if (key.length > LONGEST_KEY) return '';
  const fields = owner.getFields();
  const operator = OPERATORS.get(key);
  if (operator && fields[operator]) return `Write \`${operator}\`.`;
  if (fields.comparison_lookup)
    return `Wrap it: \`${/^(gte?|lte?|range|exact|in_list|is_null)$/.test(key) ? 'comparison' : 'filter'}_lookup: {${key}: …}\`.`;
  if (key === 'q')
    return advice`GraphQL has no search: write \`name: {i_contains: "…"}\`, or use ${remedy('use', 'search', '`search()`')}.`;
  if (key.startsWith('cf_') && fields.custom_field_data) {
    return `Write \`custom_field_data: {path: "${key.slice(3)}", lookup: {string_lookup: {exact: "…"}}}\`.`;
  }
  const [first = '', ...rest] = key.split('__');
  const type = fields[first]?.type;
  if (!type) return '';
  if (rest.length === 0) return conditionForm(first, type, undefined, owner);
  if (rest[0] === 'in') return conditionForm(first, type, [undefined, undefined], owner);
  if (rest[0] === 'n') return `Write \`NOT: {${first}: …}\`.`;
  if (!isInputObjectType(getNamedType(type))) return '';
  const keys = [first, ...rest.map((each) => OPERATORS.get(each) ?? each)];
  return `Nest it: \`${keys.join(': {')}: …${'}'.repeat(rest.length)}\`.`;
}
