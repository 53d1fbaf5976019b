import { advice, remedy } from '@netbox-ts/catalog';
import {
  type DocumentNode,
  type FragmentDefinitionNode,
  Kind,
  type OperationDefinitionNode,
  separateOperations,
} from 'graphql';
import type { Grammar } from '../grammar.js';
import { MOST_ADVISED } from '../limits.js';
import { didYouMean, placeOf, refusal, refuseAny } from '../refusal.js';

/** The operation to run. */
export interface Operation {
  readonly node: OperationDefinitionNode;
  readonly fragments: ReadonlyMap<string, FragmentDefinitionNode>;
  /** The operation and the fragments that it uses. */
  readonly document: DocumentNode;
  /** The document as the caller gave it. */
  readonly whole: DocumentNode;
}

export function operationsOf(document: DocumentNode): OperationDefinitionNode[] {
  return document.definitions.filter((node) => node.kind === Kind.OPERATION_DEFINITION);
}

export function pickOperation(whole: DocumentNode, name: string | undefined, grammar: Grammar): Operation {
  const operations = operationsOf(whole);
  refuseAny(
    operations
      .filter(({ operation }) => operation !== 'query')
      .map((node) => ({
        key: node.operation,
        reason: `This client is read-only, and sends no ${node.operation}.`,
        fix: 'Send a query.',
        ...placeOf(node),
      })),
  );
  const names = operations.flatMap((node) => node.name?.value ?? []);
  const [node, second] = operations.filter((each) => name === undefined || each.name?.value === name);
  if (node && !(second && name === undefined)) return withFragments(whole, node);
  const key = 'operationName';
  if (second) {
    const pass = remedy(
      'pass',
      key,
      `, or pass operationName: ${names.slice(0, MOST_ADVISED).join(' or ') || 'give them names'}`,
    );
    const reason = grammar.severalOperations;
    throw refusal([{ key, reason, fix: advice`Keep one${pass}.`, ...placeOf(second) }]);
  }
  const reason = `The document has no operation${name === undefined ? '' : ` named ${JSON.stringify(name)}`}.`;
  const fix = name === undefined ? `Add a query, such as \`${grammar.example}\`.` : didYouMean(name, names, 1);
  throw refusal([{ key, reason, fix }]);
}

function withFragments(whole: DocumentNode, node: OperationDefinitionNode): Operation {
  const defined = whole.definitions.filter((each) => each.kind === Kind.FRAGMENT_DEFINITION);
  const fragments = new Map(defined.map((each) => [each.name.value, each]));
  const alone: DocumentNode = { kind: Kind.DOCUMENT, definitions: [node, ...fragments.values()] };
  return { node, fragments, document: Object.values(separateOperations(alone))[0] as DocumentNode, whole };
}
