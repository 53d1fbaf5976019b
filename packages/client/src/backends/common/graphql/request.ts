import { costIssues } from './document/cost.js';
import { type Operation, pickOperation } from './document/operation.js';
import { parseDocument, refusingOverflow } from './document/parse.js';
import { repetitionIssues } from './document/repetition.js';
import { plainVariables } from './document/variables.js';
import type { Grammar } from './grammar.js';
import type { Limits } from './limits.js';
import { refuseAny } from './refusal.js';
import type { Variables } from './values.js';

/** A query as far as it can be checked without a schema. */
export interface Request {
  readonly operation: Operation;
  /** Absent when a document is checked without being run. */
  readonly variables: Variables | undefined;
  readonly limits: Limits;
}

export function requestReader(grammar: Grammar) {
  return (document: unknown, variables: unknown, name: string | undefined, limits: Limits): Request =>
    refusingOverflow(() => {
      const operation = pickOperation(parseDocument(document, limits.maxDocumentBytes), name, grammar);
      refuseAny(costIssues(operation, limits, grammar));
      refuseAny(repetitionIssues(operation));
      return { operation, variables: plainVariables(variables, limits), limits };
    });
}
