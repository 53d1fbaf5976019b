import type { Row } from '../../../base/records.js';
import type { Query } from '../../../query/query.js';
import type * as OnDemand from '../on-demand.js';
import { recount } from '../recount.js';
import type { Executor } from '../session.js';
import { ENDPOINT_FIELDS, linkFieldsOf } from './link-fields.js';

/** A value that NetBox can send wrongly, and how the client corrects it or warns of it. */
export interface Amendment {
  /** Whether the query reads that value. */
  concerns(query: Query): boolean;
  /** The fields that it needs beside those that the query names. */
  needs?(query: Query): readonly string[];
  /** Changes NetBox's rows in place, or calls `executor.warn`. */
  apply(executor: Executor, query: Query, rows: readonly Row[]): Promise<void> | void;
}

const AMENDMENTS: readonly Amendment[] = [
  { concerns: () => true, apply: recount },
  {
    concerns: (query) => reads(query, ENDPOINT_FIELDS),
    needs: ({ type }) => linkFieldsOf(type),
    apply: onDemand((loaded) => loaded.amendEndpoints),
  },
  {
    concerns: (query) =>
      query.type.label === 'virtualization.virtualmachine' &&
      (reads(query, ['site']) || query.include.some(({ relation }) => relation.name === 'site')),
    needs: () => ['cluster'],
    apply: onDemand((loaded) => loaded.amendSites),
  },
  {
    concerns: (query) => query.type.fields.has('port_mappings') && reads(query, ['protocol', 'ports']),
    apply: onDemand((loaded) => loaded.warnOfProtocols),
  },
  {
    concerns: (query) => query.type.label === 'ipam.prefix' && reads(query, ['_depth', 'children']),
    needs: () => ['prefix', 'vrf'],
    apply: onDemand((loaded) => loaded.checkPrefixTree),
  },
  {
    concerns: (query) => query.type.fields.has('tenant') && reads(query, ['config_context']),
    needs: () => ['tenant'],
    apply: onDemand((loaded) => loaded.checkTenantContexts),
  },
  {
    concerns: (query) =>
      reads(query, ['prechange_data', 'postchange_data']) &&
      !reads(query, ['action']) &&
      query.terms.every(({ rule, values }) => rule.key !== 'action' || values.includes('update')),
    needs: () => ['action'],
    apply: onDemand((loaded) => loaded.warnOfOneSided),
  },
];

export function amendmentNeeds(query: Query): string[] {
  return AMENDMENTS.flatMap(({ concerns, needs }) => (needs && concerns(query) ? needs(query) : []));
}

export async function amend(executor: Executor, query: Query, rows: readonly Row[]): Promise<void> {
  if (rows.length === 0) return;
  await Promise.all(AMENDMENTS.map(({ concerns, apply }) => concerns(query) && apply(executor, query, rows)));
}

function reads({ type, fields, brief }: Query, names: readonly string[]): boolean {
  return names.some((name) => type.fields.has(name) && (fields?.includes(name) ?? !brief));
}

/** It also gets an executor for checks that must not use up the call's budget. */
type Apply = (executor: Executor, query: Query, rows: readonly Row[], aside: Executor) => Promise<void> | void;

function onDemand(choose: (loaded: typeof OnDemand) => Apply): Amendment['apply'] {
  return async (executor, query, rows) =>
    choose(await import('../on-demand.js'))(executor, query, rows, executor.aside());
}
