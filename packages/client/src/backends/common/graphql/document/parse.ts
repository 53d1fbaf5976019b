import { advice, orRaise } from '@netbox-ts/catalog';
import { type DocumentNode, GraphQLError, Kind, Lexer, parse, print, Source, TokenKind } from 'graphql';
import type { NetBoxError } from '../../../../base/netbox-error.js';
import { isRecord } from '../../../../base/records.js';
import { MOST_NESTING } from '../limits.js';
import { issueOf, refusal } from '../refusal.js';

/** Parses a string or a document node. A node is printed first, so that every problem has a place in one text. */
export function parseDocument(given: unknown, maxDocumentBytes: number): DocumentNode {
  const text = textOf(given);
  const bytes = text.length > maxDocumentBytes ? text.length : new TextEncoder().encode(text).length;
  if (bytes > maxDocumentBytes) {
    const reason = `The document has ${bytes} bytes, and the limit is ${maxDocumentBytes}.`;
    const fix = advice`Move long values into variables${orRaise('maxDocumentBytes', 'the limit')}.`;
    throw refusal([{ key: 'maxDocumentBytes', reason, fix }]);
  }
  try {
    checkNesting(text);
    return parse(text);
  } catch (error) {
    throw error instanceof GraphQLError ? refusal([issueOf(error)]) : error;
  }
}

function checkNesting(text: string): void {
  const lexer = new Lexer(new Source(text));
  let depth = 0;
  for (let { kind } = lexer.advance(); kind !== TokenKind.EOF; { kind } = lexer.advance()) {
    if (kind === TokenKind.BRACE_R || kind === TokenKind.BRACKET_R) depth--;
    else if ((kind === TokenKind.BRACE_L || kind === TokenKind.BRACKET_L) && ++depth > MOST_NESTING) throw tooDeep();
  }
}

export function tooDeep(): NetBoxError {
  const reason = `The document or its variables nest more than ${MOST_NESTING} levels deep, or hold a cycle.`;
  return refusal([{ key: 'document', reason, fix: 'Flatten them.' }]);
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

/** The checks recurse, so a chain of thousands of fragments ends in a stack overflow. */
export function refusingOverflow<T>(check: () => T): T {
  try {
    return check();
  } catch (error) {
    throw error instanceof RangeError ? tooDeep() : error;
  }
}
