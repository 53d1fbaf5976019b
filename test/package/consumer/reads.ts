import {
  type Client,
  createClient,
  type FiltersOf,
  filterSchema,
  type GraphQL,
  NetBoxError,
  type ObjectOf,
} from 'netbox-ts';
import { type CodegenResult, generate } from 'netbox-ts/codegen';
import * as graphqlCodegen from 'netbox-ts/graphql-codegen';
import { connect } from 'netbox-ts/live';
import { startMcpServer } from 'netbox-ts/mcp';
import { createClient as createNautobot } from 'netbox-ts/nautobot';
import { createClient as createClient47, type Schema } from 'netbox-ts/v4.7';

// Exported without annotations, so that declarations must be able to name the types.
export const netbox = createClient({ url: 'http://localhost' });
export const devices = () => netbox.getObjects('dcim.device', { filters: { site: 'alpha' }, fields: ['id', 'site'] });
export const prefixes = () => netbox.getAll('ipam.prefix');
export const found = () => netbox.search('alpha');
export const changes = () => netbox.changelogs({ objectType: 'dcim.site', objectId: 1 });
export const trace = () => netbox.getRelated('dcim.interface', 1, 'trace');
export const free = () => netbox.getRelated('ipam.prefix', 1, 'available-ips');
export const described = () => Promise.all([netbox.describe('dcim.site'), netbox.status()]);
export const joined = () => netbox.graphql('{ site_list { id } }');
export const siteFilters = filterSchema('dcim.site');
export const live = () => connect();
export const nautobot = createNautobot({ url: 'http://localhost' });
export const locations = () => nautobot.getAll('dcim.location', { filters: { name__re: '^a' } });
export const contexts = () => nautobot.getAll('dcim.device', { fields: ['location', 'relationships'] });
export const hops = () => Promise.all([nautobot.getRelated('dcim.interface', 'an id', 'trace'), nautobot.status()]);

export const newer: Client<Schema> = createClient47({ url: 'http://localhost' });
export const filters: FiltersOf<'dcim.site'> = { name__ic: 'alpha' };
export const names = (site: ObjectOf<'dcim.site'>, node: GraphQL.SiteType): string[] => [site.name, node.name];
export const codeOf = (error: unknown): string | false => error instanceof NetBoxError && error.code;
export const regenerate = (): Promise<CodegenResult> => generate({ out: 'netbox' });
export const entries: unknown[] = [graphqlCodegen, startMcpServer];

export async function mistakes(): Promise<void> {
  // @ts-expect-error NetBox would ignore it
  await netbox.getObjects('dcim.device', { filters: { id__in: [1] } });
  // @ts-expect-error 4.3.3 lacks it
  await netbox.count('dcim.site', { filters: { name__regex: '^a' } });
  await newer.count('dcim.site', { filters: { name__regex: '^a' } });
  // @ts-expect-error it was not selected
  (await devices()).results[0]?.name;
}
