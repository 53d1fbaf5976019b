import { advice, orRaise } from '@netbox-ts/catalog';
import { type DocumentNode, GraphQLError, Kind, parse, print } from 'graphql';
import { isRecord } from '../../../base/records.js';
import { issueOf, refusal } from '../refusal.js';

/** Parses a string or a document node. A node is printed first, so that every problem has a place in one text. */
export function parseDocument(given: unknown, maxDocumentBytes: number): DocumentNode {
  const text = textOf(given);
  const bytes = text.length > maxDocumentBytes ? text.length : new TextEncoder().encode(text).length;
  if (bytes > maxDocumentBytes) {
    const reason = `The document has ${bytes} bytes, and the limit is ${maxDocumentBytes}.`;
    const fix = advice`Move long values into variables${orRaise('maxDocumentBytes', 'the limit')}.`;
    throw refusal([{ key: 'maxDocumentBytes', reason, ...fix }]);
  }
  try {
    return parse(text);
  } catch (error) {
    throw error instanceof GraphQLError ? refusal([issueOf(error)]) : error;
  }
}

function textOf(given: unknown): string {
  // graphql-codegen's TypedDocumentString extends String.
  if (typeof given === 'string' || given instanceof String) return String(given);
  try {
    if (isRecord(given) && given.kind === Kind.DOCUMENT) return print(given as unknown as DocumentNode);
  } catch {
    // A malformed node is refused like any other value.
  }
  const fix = 'Pass the text of the query, or a parsed document, and then its variables.';
  throw refusal([{ key: 'document', reason: 'This is not a GraphQL document.', fix }]);
}

/** Parsing and validation recurse, so a document nested thousands deep ends in a stack overflow. */
export function refusingOverflow<T>(check: () => T): T {
  try {
    return check();
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    const reason = 'The document or its variables nest too deeply to be checked, or hold a cycle.';
    throw refusal([{ key: 'document', reason, fix: 'Flatten them.' }]);
  }
}
