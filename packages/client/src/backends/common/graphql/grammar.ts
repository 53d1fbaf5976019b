import type { Text } from '@netbox-ts/catalog';
import type { ASTNode, DocumentNode, GraphQLInputType, GraphQLSchema } from 'graphql';

/** `fix` is a function, so that advice is worked out only for the nodes that are reported. */
export interface Fix {
  readonly key: string;
  readonly fix: () => Text;
}

/** What a refusal says of one product's GraphQL. */
export interface Grammar {
  /** A small query that works. */
  readonly example: string;
  /** Why a document with several operations needs a name. */
  readonly severalOperations: string;
  /** Follows "raise", in the advice on too many aliases. */
  readonly aliasLimit: string;
  /** The working form for each usual mistake, keyed by the node that validation reports. */
  fixesByNode(schema: GraphQLSchema, document: DocumentNode): ReadonlyMap<ASTNode, Fix>;
  /** The working form for the part of a variable's value at `path`, which did not coerce. */
  fixInValue(key: string, type: GraphQLInputType, value: unknown, path: readonly (string | number)[]): Text;
}
