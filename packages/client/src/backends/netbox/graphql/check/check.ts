import type { GraphQLSchema } from 'graphql';
import { costIssues } from '../document/cost.js';
import { type Operation, pickOperation } from '../document/operation.js';
import { parseDocument, refusingOverflow } from '../document/parse.js';
import { repetitionIssues } from '../document/repetition.js';
import { everyField, type Selected, selectionOf } from '../document/selection.js';
import { validationIssues } from '../document/validate.js';
import { bindVariables, coercionIssues, plainVariables } from '../document/variables.js';
import { type Condition, conditionsOf } from '../filters/condition.js';
import type { Facts } from '../filters/detectors/detector.js';
import { conditionFindings } from '../filters/match.js';
import { type Limits, MOST_ADVISED } from '../limits.js';
import { type Finding, finding, type Quirks, refusalsIn } from '../quirks.js';
import { didYouMean, refuseAny } from '../refusal.js';
import type { Variables } from '../values.js';
import { filterSizeIssues, listFindings, rowLimitIssues } from './lists.js';

/** A query as far as it can be checked without a schema. */
export interface Request {
  readonly operation: Operation;
  /** Absent when a document is checked without being run. */
  readonly variables: Variables | undefined;
  readonly limits: Limits;
}

/** A query that is valid, and that meets no quirk which refuses it. */
export interface Checked extends Request {
  readonly schema: GraphQLSchema;
  readonly quirks: Quirks;
  readonly roots: readonly Selected[];
  readonly filters: ReadonlyMap<Selected, Condition>;
  readonly findings: readonly Finding[];
}

export function readRequest(document: unknown, variables: unknown, name: string | undefined, limits: Limits): Request {
  return refusingOverflow(() => {
    const operation = pickOperation(parseDocument(document, limits.maxDocumentBytes), name);
    refuseAny(costIssues(operation, limits));
    refuseAny(repetitionIssues(operation));
    return { operation, variables: plainVariables(variables, limits), limits };
  });
}

/** Validates a request and applies the quirks. Pure; a refusal lists every problem of its stage. */
export function check(request: Request, quirks: Quirks, facts: Facts): Checked {
  return refusingOverflow(() => {
    const { operation, variables, limits } = request;
    const { schema } = facts;
    refuseAny(validationIssues(schema, operation));
    const bound = bindVariables(operation, variables);
    const undeclared = refusalsIn(undeclaredVariables(variables ?? {}, bound, quirks));
    const uncoerced = coercionIssues(schema, operation, bound);
    if (uncoerced.length > 0) refuseAny([...undeclared, ...uncoerced]);

    const roots = selectionOf(schema, operation, bound);
    refuseAny(filterSizeIssues(roots, limits));
    const filters = new Map<Selected, Condition>();
    const findings: Finding[] = [];
    for (const list of everyField(roots).filter(({ isList }) => isList)) {
      const filter = conditionsOf(schema, list);
      if (filter) filters.set(list, filter);
      if (filter) findings.push(...conditionFindings(filter, list.path, quirks, facts));
      findings.push(...listFindings(list, filter, quirks, limits));
    }
    const overLimit = roots.flatMap((root) => rowLimitIssues(root, limits));
    refuseAny([...undeclared, ...refusalsIn(findings), ...overLimit]);
    return { ...request, schema, quirks, roots, filters, findings };
  });
}

function undeclaredVariables(given: Variables, declared: Variables, quirks: Quirks): Finding[] {
  const quirk = quirks.rule('undeclaredVariable');
  if (!quirk) return [];
  return Object.keys(given)
    .filter((name) => given[name] !== undefined && !Object.hasOwn(declared, name))
    .slice(0, MOST_ADVISED)
    .map((name) => finding(quirk, `$${name}`, undefined, { nearest: didYouMean(name, Object.keys(declared), 1) }));
}
