import {
  ExecutableDefinitionsRule,
  type GraphQLSchema,
  LoneAnonymousOperationRule,
  NoUnusedFragmentsRule,
  specifiedRules,
  UniqueFragmentNamesRule,
  UniqueOperationNamesRule,
  validate,
} from 'graphql';
import type { Issue } from '../../../../base/netbox-error.js';
import type { Grammar } from '../grammar.js';
import { MOST_ADVISED } from '../limits.js';
import { issueOf } from '../refusal.js';
import type { Operation } from './operation.js';

const ACROSS_DEFINITIONS = [
  ExecutableDefinitionsRule,
  UniqueOperationNamesRule,
  LoneAnonymousOperationRule,
  UniqueFragmentNamesRule,
  NoUnusedFragmentsRule,
];

/** Only the chosen operation has been measured against the limits, so only it meets the costly rules. */
export function validationIssues(schema: GraphQLSchema, { document, whole }: Operation, grammar: Grammar): Issue[] {
  const isWhole = document.definitions.length === whole.definitions.length;
  const options = { maxErrors: MOST_ADVISED };
  const errors = [
    ...(isWhole ? [] : validate(schema, whole, ACROSS_DEFINITIONS, options)),
    ...validate(schema, document, specifiedRules, options),
  ];
  if (errors.length === 0) return [];
  const fixes = grammar.fixesByNode(schema, document);
  return errors.map((error) => {
    const known = error.nodes?.map((node) => fixes.get(node)).find(Boolean);
    return { ...issueOf(error), ...(known && { key: known.key, fix: known.fix() }) };
  });
}
