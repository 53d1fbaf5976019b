import type { Model, TypeModel } from '@netbox-ts/catalog';
import type { GraphQLSchema } from 'graphql';
import type { OnWarning } from '../../../base/warnings.js';
import type { Executor } from '../../../engine/backend.js';
import { executorOf } from '../../../engine/executor.js';
import { typeIn } from '../../../query/names.js';
import { everyField, type Selected } from '../../common/graphql/document/selection.js';
import { type Request, requestReader } from '../../common/graphql/request.js';
import { freeName } from '../../common/graphql/rewrite.js';
import { unknownRelease } from '../../common/served-type.js';
import { KNOWN_RELEASES } from '../instance/instance.js';
import type { Session } from '../session.js';
import { check } from './check.js';
import { type Filter, judgeFilters } from './filters.js';
import { GRAMMAR } from './grammar.js';
import { schemaFor } from './schemas.js';

/** A checked query, and where it goes. */
export interface Prepared extends Request {
  readonly session: Session;
  readonly signal: AbortSignal;
  /** For side reads and warnings. */
  readonly executor: Executor;
  readonly schema: GraphQLSchema;
  readonly roots: readonly Selected[];
  readonly filters: ReadonlyMap<Selected, Filter>;
  /** The keys under which the client selects a row's id and its type for its own use. */
  readonly idKey: string;
  readonly typeKey: string;
  /** The object type that a GraphQL type stands for, if REST has it. */
  typeOf(name: string): TypeModel | undefined;
}

export const readRequest = requestReader(GRAMMAR);

/** Checks a request against the server that will answer it. `accept` may refuse it before any side read. */
export async function prepare(
  session: Session,
  request: Request,
  { signal, onWarning }: { signal: AbortSignal; onWarning: OnWarning },
  accept = (_roots: readonly Selected[]): void => {},
): Promise<Prepared> {
  const server = await session.server(signal);
  const [schema, model] = await Promise.all([schemaFor(session, server, request, signal), server.model(signal)]);
  const roots = check(request, schema);
  accept(roots);
  const executor: Executor = executorOf(onModel(session, model), { signal, onWarning });
  for (const warning of unknownRelease('Nautobot', server.version, KNOWN_RELEASES)) executor.warn(warning);
  const labels = new Map(Object.entries(model.catalog.types).map(([label, type]) => [`${type.schema}Type`, label]));
  const typeOf = (name: string): TypeModel | undefined => model.type(labels.get(name) ?? '');
  const fields = everyField(roots);
  const filters = await judgeFilters(
    executor,
    fields.filter(({ isList }) => isList),
    typeOf,
  );
  const taken = new Set(fields.map(({ key }) => key));
  const [idKey, typeKey] = [freeName('_row', taken), freeName('_member', taken)];
  return { ...request, session, signal, executor, schema, roots, filters, idKey, typeKey, typeOf };
}

/** A query is written for the server's schema, so its filters are judged by the server's model alone. */
function onModel(session: Session, model: Model): Session {
  return {
    ...session,
    typed: model,
    served: async (name) => ({ type: typeIn(model, name), gap: '', otherTypes: '', warnings: [] }),
  };
}
