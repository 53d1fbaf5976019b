import { advice } from '@netbox-ts/catalog';
import { ALWAYS_DROPPED } from '@netbox-ts/catalog/graphql-quirks';
import { messageOf, NetBoxError } from '../../../../base/netbox-error.js';
import { refusingOverflow } from '../../../common/graphql/document/parse.js';
import { validationIssues } from '../../../common/graphql/document/validate.js';
import { bindVariables, coercionIssues } from '../../../common/graphql/document/variables.js';
import { refusal, refuseAny } from '../../../common/graphql/refusal.js';
import type { Request } from '../../../common/graphql/request.js';
import { typedSchema } from '../../../common/graphql/schemas.js';
import type { Server, Session } from '../../session.js';
import { type Checked, check } from '../check/check.js';
import { GRAMMAR } from '../grammar.js';
import { indexed, quirksOf } from '../quirks.js';
import { secretFilterIssues } from '../redaction.js';
import { schemaOf } from '../schemas.js';
import { withCustomFields } from './custom-fields.js';
import { checkWithOwnChoices, type Doubts } from './own-choices.js';

/** A checked query, and where it goes. */
export interface Prepared extends Checked {
  readonly session: Session;
  readonly server: Server;
  readonly signal: AbortSignal | undefined;
  readonly doubts?: Doubts;
}

const haveMetServer = new WeakSet<Session>();

/** Checks a request against the server that will answer it. */
export async function prepare(session: Session, request: Request, signal: AbortSignal | undefined): Promise<Prepared> {
  const server = await (haveMetServer.has(session) ? session.server(signal) : meetServer(session, request, signal));
  const schema = await schemaOf(session, server, signal);
  const quirks = quirksOf(server.version);
  const checked = server.matchesTypes
    ? checkWithOwnChoices(request, quirks, schema)
    : check(request, quirks, { schema });
  if (session.secrets.masking) refuseAny(secretFilterIssues(checked.roots));
  return { ...checked, ...(await withCustomFields(session, checked, signal)), session, server, signal };
}

/**
 * The first contact with the server. A condition that every release would drop is refused before any request. Other
 * checks wait for the server's own schema, and fall back on the schema of the types if it cannot be reached.
 */
async function meetServer(context: Session, request: Request, signal: AbortSignal | undefined): Promise<Server> {
  const schema = context.typedGraphql && (await typedSchema(context.typedGraphql));
  const { operation, variables } = request;
  const invalid = schema ? refusingOverflow(() => validationIssues(schema, operation, GRAMMAR)) : [];
  if (schema && invalid.length === 0) {
    const uncoerced = refusingOverflow(() =>
      coercionIssues(schema, operation, bindVariables(operation, variables), GRAMMAR),
    );
    if (uncoerced.length === 0) check(request, indexed(ALWAYS_DROPPED), { schema });
  }
  try {
    const server = await context.server(signal);
    haveMetServer.add(context);
    return server;
  } catch (error) {
    if (invalid.length === 0 || !(error instanceof NetBoxError) || error.code !== 'network') throw error;
    const summary = advice`The GraphQL query was refused by the schema of NetBox ${context.typed.version}, as the server's own is out of reach: ${messageOf(error)}`;
    throw refusal(invalid, summary);
  }
}
