import type { GraphQLSchema } from 'graphql';
import { refusingOverflow } from '../../../common/graphql/document/parse.js';
import { everyField, type Selected, selectionOf } from '../../../common/graphql/document/selection.js';
import { validationIssues } from '../../../common/graphql/document/validate.js';
import { bindVariables, coercionIssues } from '../../../common/graphql/document/variables.js';
import { MOST_ADVISED } from '../../../common/graphql/limits.js';
import { didYouMean, refuseAny } from '../../../common/graphql/refusal.js';
import { type Request, requestReader } from '../../../common/graphql/request.js';
import { filterSizeIssues, rowLimitIssues } from '../../../common/graphql/sizes.js';
import type { Variables } from '../../../common/graphql/values.js';
import { type Condition, conditionsOf } from '../filters/condition.js';
import type { Facts } from '../filters/detectors/detector.js';
import { conditionFindings } from '../filters/match.js';
import { GRAMMAR } from '../grammar.js';
import { type Finding, finding, type Quirks, refusalsIn } from '../quirks.js';
import { listFindings, rowsAsked } from './lists.js';

/** A query that is valid, and that meets no quirk which refuses it. */
export interface Checked extends Request {
  readonly schema: GraphQLSchema;
  readonly quirks: Quirks;
  readonly roots: readonly Selected[];
  readonly filters: ReadonlyMap<Selected, Condition>;
  readonly findings: readonly Finding[];
}

export const readRequest = requestReader(GRAMMAR);

/** Validates a request and applies the quirks. Pure; a refusal lists every problem of its stage. */
export function check(request: Request, quirks: Quirks, facts: Facts): Checked {
  return refusingOverflow(() => {
    const { operation, variables, limits } = request;
    const { schema } = facts;
    refuseAny(validationIssues(schema, operation, GRAMMAR));
    const bound = bindVariables(operation, variables);
    const undeclared = refusalsIn(undeclaredVariables(variables ?? {}, bound, quirks));
    const uncoerced = coercionIssues(schema, operation, bound, GRAMMAR);
    if (uncoerced.length > 0) refuseAny([...undeclared, ...uncoerced]);

    const roots = selectionOf(schema, operation, bound);
    refuseAny(
      filterSizeIssues(
        everyField(roots).flatMap(({ args }) => ('filters' in args ? [args.filters] : [])),
        limits,
      ),
    );
    const filters = new Map<Selected, Condition>();
    const findings: Finding[] = [];
    for (const list of everyField(roots).filter(({ isList }) => isList)) {
      const filter = conditionsOf(schema, list);
      if (filter) filters.set(list, filter);
      if (filter) findings.push(...conditionFindings(filter, list.path, quirks, facts));
      findings.push(...listFindings(list, filter, quirks, limits));
    }
    const overLimit = roots.flatMap((root) => rowLimitIssues(root, rowsAsked(root), limits));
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
