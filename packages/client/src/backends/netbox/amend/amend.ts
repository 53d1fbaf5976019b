import { inRange, type VersionRange } from '@netbox-ts/catalog';
import type { Row } from '../../../base/records.js';
import type { Query } from '../../../query/query.js';
import type * as OnDemand from '../on-demand.js';
import type { Executor } from '../session.js';
import { contextParents } from './context-parents.js';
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

/** The releases that send a choice in a custom field with its label. */
const LABELLED: VersionRange = { since: '4.7' };

const AMENDMENTS: readonly Amendment[] = [
  {
    concerns: (query) =>
      [...query.type.fields].some(([name, { recount }]) => recount && (query.fields?.includes(name) ?? true)) ||
      (query.type.label === 'dcim.site' && reads(query, ['circuit_count', 'prefix_count', 'virtualmachine_count'])),
    apply: onDemand((loaded) => loaded.amendCounts),
  },
  {
    concerns: (query) => isOn(query, { until: '4.5.5' }) && reads(query, ['termination_a', 'termination_z']),
    needs: () => ['cid'],
    apply: onDemand((loaded) => loaded.amendCircuitEnds),
  },
  {
    concerns: (query) => query.type.label === 'ipam.vlangroup' && reads(query, ['utilization']),
    needs: () => ['vlan_count', 'vid_ranges'],
    apply: onDemand((loaded) => loaded.amendVlanUsage),
  },
  {
    concerns: (query) => isOn(query, { since: '4.5', until: '4.5.9' }) && reads(query, ['link_peers']),
    needs: () => ['cable'],
    apply: onDemand((loaded) => loaded.amendLanes),
  },
  {
    // NetBox gives the peer of a wireless link, and leaves out its type.
    concerns: (query) => query.type.fields.has('wireless_link') && reads(query, ['link_peers', 'link_peers_type']),
    needs: () => ['wireless_link'],
    apply(_executor, { type }, rows) {
      for (const row of rows) if (row.wireless_link && row.link_peers_type === null) row.link_peers_type = type.label;
    },
  },
  {
    concerns: (query) => contextParents(query).length > 0 && reads(query, ['config_context']),
    needs: contextParents,
    apply: onDemand((loaded) => loaded.amendContexts),
  },
  {
    concerns: (query) => reads(query, ['custom_fields']),
    apply(executor, query, rows) {
      const { typed } = executor.backend;
      const differs = inRange(typed.version, LABELLED) !== isOn(query, LABELLED);
      if (differs && typed.type(query.type.label)?.customFields)
        return onDemand((loaded) => loaded.amendChoices)(executor, query, rows);
      return undefined;
    },
  },
  {
    concerns: (query) => reads(query, ENDPOINT_FIELDS),
    needs: ({ type }) => linkFieldsOf(type),
    apply: onDemand((loaded) => loaded.amendEndpoints),
  },
  {
    concerns: (query) => query.type.label === 'virtualization.virtualmachine' && reads(query, ['site']),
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

function isOn({ type }: Query, versions: VersionRange): boolean {
  return inRange(type.model.version, versions);
}

function reads({ type, fields, brief, include }: Query, names: readonly string[]): boolean {
  const isFollowed = (name: string): boolean => include.some(({ relation }) => relation.name === name);
  return names.some((name) => type.fields.has(name) && ((fields?.includes(name) ?? !brief) || isFollowed(name)));
}

/** It also gets an executor for checks that must not use up the call's budget. */
type Apply = (executor: Executor, query: Query, rows: readonly Row[], aside: Executor) => Promise<void> | void;

function onDemand(choose: (loaded: typeof OnDemand) => Apply): Amendment['apply'] {
  return async (executor, query, rows) =>
    choose(await import('../on-demand.js'))(executor, query, rows, executor.aside());
}
