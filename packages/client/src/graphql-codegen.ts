import { type DocumentNode, type GraphQLSchema, Kind } from 'graphql';
import { costIssues } from './backends/common/graphql/document/cost.js';
import { operationsOf, pickOperation } from './backends/common/graphql/document/operation.js';
import { validationIssues } from './backends/common/graphql/document/validate.js';
import { DEFAULT_LIMITS, type Limits, withLimits } from './backends/common/graphql/limits.js';
import { refuseAny } from './backends/common/graphql/refusal.js';
import { typedSchema } from './backends/common/graphql/schemas.js';
import { GRAMMAR as NAUTOBOT_GRAMMAR } from './backends/nautobot/graphql/grammar.js';
import { check } from './backends/netbox/graphql/check/check.js';
import { GRAMMAR } from './backends/netbox/graphql/grammar.js';
import { quirksOf } from './backends/netbox/graphql/quirks.js';
import { scalars } from './backends/netbox/graphql/scalars.js';
import { NetBoxError } from './base/netbox-error.js';
import { checkOptionKeys } from './base/options.js';
import type { GraphqlLimits } from './methods/types/graphql.js';

export { scalars };

/** What to generate typed operations from, and where to. */
export interface GraphqlCodegenOptions {
  /** The `graphqlSource` of `netbox-ts`, of `netbox-ts/v4.x`, of `netbox-ts/nautobot` or of a generated folder. */
  source: { product?: 'Nautobot'; netboxVersion: string; sdl(): Promise<string> };
  /** Globs of the files that hold named queries and fragments. */
  documents: string | string[];
  /** The TypeScript file to write. */
  out: string;
  /** The client's limits, where they are not the defaults. */
  limits?: GraphqlLimits | undefined;
}

/** A file of documents, as graphql-codegen hands it over. */
interface DocumentFile {
  document?: DocumentNode;
  location?: string;
}

/** A configuration for `@graphql-codegen/cli`. */
export interface GraphqlCodegenConfig {
  schema: Record<string, { loader(): Promise<GraphQLSchema> }>;
  documents: string | string[];
  generates: Record<
    string,
    {
      plugins: string[];
      config: Record<string, unknown>;
      documentTransforms: { transform<File extends DocumentFile>(given: { documents: File[] }): Promise<File[]> }[];
    }
  >;
}

/**
 * Configures graphql-codegen to write a `TypedDocumentNode` for each query. Variables may be left out but never null,
 * and a query that the client would refuse fails the generation with the client's message.
 */
export function graphqlCodegenConfig(options: GraphqlCodegenOptions): GraphqlCodegenConfig {
  checkOptionKeys(options, ['source', 'documents', 'out', 'limits'], 'graphqlCodegenConfig', 'invalid_config');
  if (typeof options?.source?.sdl !== 'function' || !options.documents || typeof options.out !== 'string') {
    throw new NetBoxError(
      'invalid_config',
      "graphqlCodegenConfig needs documents, out, and a source: import { graphqlSource } from 'netbox-ts'.",
    );
  }
  const { source, documents, out } = options;
  const limits = withLimits(DEFAULT_LIMITS, options.limits, 'invalid_config');
  const loader = (): Promise<GraphQLSchema> => typedSchema(source.sdl);
  async function transform<File extends DocumentFile>(given: { documents: File[] }): Promise<File[]> {
    checkFiles(given.documents, await loader(), source, limits);
    return given.documents;
  }
  return {
    schema: { netbox: { loader } },
    documents,
    generates: {
      [out]: {
        // Not the client preset, which has no way to keep null out of the variables.
        plugins: ['typescript-operations', 'typed-document-node'],
        config: { scalars, defaultScalarType: 'unknown', inputMaybeValue: 'T', useTypeImports: true },
        documentTransforms: [{ transform }],
      },
    },
  };
}

/** Each operation is checked as it will be sent: alone, with the fragments that it uses from any file. */
function checkFiles(
  files: readonly DocumentFile[],
  schema: GraphQLSchema,
  { product, netboxVersion }: GraphqlCodegenOptions['source'],
  limits: Limits,
): void {
  const grammar = product ? NAUTOBOT_GRAMMAR : GRAMMAR;
  const fragments = files
    .flatMap(({ document }) => document?.definitions ?? [])
    .filter(({ kind }) => kind === Kind.FRAGMENT_DEFINITION);
  const failures = files.flatMap(({ document, location }) =>
    (document ? operationsOf(document) : []).flatMap((node) => {
      try {
        const picked = pickOperation({ kind: Kind.DOCUMENT, definitions: [node, ...fragments] }, undefined, grammar);
        const operation = { ...picked, whole: picked.document };
        refuseAny(costIssues(operation, limits, grammar));
        // Nautobot's other checks need the values of the variables, so they wait for the call.
        if (product) refuseAny(validationIssues(schema, operation, grammar));
        else check({ operation, variables: undefined, limits }, quirksOf(netboxVersion), { schema });
        return [];
      } catch (error) {
        if (!(error instanceof NetBoxError)) throw error;
        return [`${node.name?.value ?? 'A query'} in ${location}: ${error.message}`];
      }
    }),
  );
  if (failures.length > 0) throw new NetBoxError('refused', failures.join('\n'));
}
