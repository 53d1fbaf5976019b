import { isRecord } from '../../base/records.js';
import { maskingOf, maskNested } from '../common/masking.js';
import { maskFields, type SecretHolder } from '../common/secrets.js';
import { FREE_JSON, NAMES_URL } from './partly-secret.js';

/** The filter `local_config_context_data` asks only whether there is any. */
const CONTEXTS = {
  fields: { config_context: FREE_JSON, local_config_context_data: FREE_JSON },
  harmless: ['local_config_context_data'],
};
/** A change names its object as that displays itself, which for an external integration is with its URL. */
const CHANGE = {
  fields: { object_repr: NAMES_URL, display: NAMES_URL },
  isSearched: true,
  harmless: ['object_repr'],
} as const;
const JOB_RESULT = { task_args: FREE_JSON, task_kwargs: FREE_JSON, result: FREE_JSON } as const;

/** Wireless networks, VPNs and devices keep their keys and logins in a secrets group, so these hold only its id. */
export const SECRET_HOLDERS: readonly SecretHolder[] = [
  // A token displays as its key's last characters.
  { label: 'users.token', endpoint: 'users/tokens', fields: { key: 'whole', display: 'whole' } },
  {
    label: 'extras.webhook',
    endpoint: 'extras/webhooks',
    graphqlName: 'Webhook',
    fields: { secret: 'whole', additional_headers: 'whole', payload_url: 'urlCredentials' },
    isSearched: true,
  },
  {
    label: 'extras.externalintegration',
    endpoint: 'extras/external-integrations',
    graphqlName: 'ExternalIntegration',
    // It displays as its name and its URL.
    fields: {
      headers: 'backendParameters',
      extra_config: 'backendParameters',
      remote_url: 'urlCredentials',
      display: NAMES_URL,
    },
    isSearched: true,
  },
  {
    label: 'extras.secret',
    endpoint: 'extras/secrets',
    graphqlName: 'Secret',
    fields: { parameters: 'backendParameters' },
  },
  {
    label: 'extras.gitrepository',
    endpoint: 'extras/git-repositories',
    graphqlName: 'GitRepository',
    fields: { remote_url: 'urlCredentials' },
    isSearched: true,
  },
  {
    label: 'dcim.softwareimagefile',
    endpoint: 'dcim/software-image-files',
    graphqlName: 'SoftwareImageFile',
    fields: { download_url: 'urlCredentials' },
  },
  {
    label: 'dcim.platform',
    endpoint: 'dcim/platforms',
    graphqlName: 'Platform',
    fields: { napalm_args: FREE_JSON },
  },
  { label: 'dcim.device', endpoint: 'dcim/devices', graphqlName: 'Device', ...CONTEXTS },
  {
    label: 'virtualization.virtualmachine',
    endpoint: 'virtualization/virtual-machines',
    graphqlName: 'VirtualMachine',
    ...CONTEXTS,
  },
  {
    label: 'extras.configcontext',
    endpoint: 'extras/config-contexts',
    graphqlName: 'ConfigContext',
    fields: { data: FREE_JSON },
  },
  { label: 'extras.jobresult', endpoint: 'extras/job-results', graphqlName: 'JobResult', fields: JOB_RESULT },
  { label: 'extras.archivedjobresult', endpoint: 'extras/archived-job-results', fields: JOB_RESULT },
  {
    label: 'extras.scheduledjob',
    endpoint: 'extras/scheduled-jobs',
    graphqlName: 'ScheduledJob',
    fields: { args: FREE_JSON, kwargs: FREE_JSON },
  },
  {
    label: 'cloud.cloudnetwork',
    endpoint: 'cloud/cloud-networks',
    graphqlName: 'CloudNetwork',
    fields: { extra_config: FREE_JSON },
  },
  {
    label: 'cloud.cloudservice',
    endpoint: 'cloud/cloud-services',
    graphqlName: 'CloudService',
    fields: { extra_config: FREE_JSON },
  },
  { label: 'extras.objectchange', endpoint: 'extras/object-changes', graphqlName: 'ObjectChange', ...CHANGE },
  { label: 'extras.archivedobjectchange', endpoint: 'extras/archived-object-changes', ...CHANGE },
  { label: 'vpn.vpn', endpoint: 'vpn/vpns', graphqlName: 'VPN', fields: { extra_attributes: FREE_JSON } },
  {
    label: 'vpn.vpnprofile',
    endpoint: 'vpn/vpn-profiles',
    graphqlName: 'VPNProfile',
    fields: { extra_options: FREE_JSON },
  },
];

export const CHANGELOG = { label: 'extras.objectchange', graphqlName: 'ObjectChange' } as const;
export const SNAPSHOT_FIELDS: readonly string[] = ['object_data', 'object_data_v2'];

/**
 * Masks a changelog snapshot and the objects nested in it. Where nothing names its type, each field is masked that is
 * secret on any logged type.
 */
export function maskSnapshot(snapshot: unknown, label?: unknown): unknown {
  const nested = maskNested(SECRET_HOLDERS, snapshot);
  if (!isRecord(nested)) return nested;
  const type = label ?? ('url' in nested ? nested.object_type : undefined);
  return SECRET_HOLDERS.filter((holder) =>
    typeof type === 'string' ? holder.label === type : holder.label !== 'users.token',
  ).reduce((masked, holder) => maskFields(holder, masked), nested);
}

export const MASKING = maskingOf({
  holders: SECRET_HOLDERS,
  changelogs: [CHANGELOG.label, 'extras.archivedobjectchange'],
  snapshotFields: SNAPSHOT_FIELDS,
  maskSnapshot,
});
