import type { Context } from '../../instance/context.js';
import type { Limits } from './limits.js';

/** What the GraphQL reads of one client share. */
export interface Session {
  readonly context: Context;
  readonly limits: Limits;
  readonly redactSecrets: boolean;
}
