import { isRecord } from '../../base/records.js';
import { maskFields, type SecretHolder } from '../common/secrets.js';

export { mask, secrecyOf } from '../common/secrets.js';

export const SECRET_HOLDERS: readonly SecretHolder[] = [
  // A token displays as its key, or as the key's last characters.
  { label: 'users.token', endpoint: 'users/tokens', fields: { key: 'whole', token: 'whole', display: 'whole' } },
  {
    label: 'vpn.ikepolicy',
    endpoint: 'vpn/ike-policies',
    graphqlName: 'IKEPolicy',
    fields: { preshared_key: 'whole' },
  },
  {
    label: 'wireless.wirelesslan',
    endpoint: 'wireless/wireless-lans',
    graphqlName: 'WirelessLAN',
    fields: { auth_psk: 'whole' },
  },
  {
    label: 'wireless.wirelesslink',
    endpoint: 'wireless/wireless-links',
    graphqlName: 'WirelessLink',
    fields: { auth_psk: 'whole' },
  },
  { label: 'ipam.fhrpgroup', endpoint: 'ipam/fhrp-groups', graphqlName: 'FHRPGroup', fields: { auth_key: 'whole' } },
  {
    label: 'extras.webhook',
    endpoint: 'extras/webhooks',
    graphqlName: 'Webhook',
    // The additional headers are where a webhook's Authorization goes.
    fields: { secret: 'whole', additional_headers: 'whole', payload_url: 'urlCredentials' },
    isSearched: true,
  },
  {
    label: 'core.datasource',
    endpoint: 'core/data-sources',
    graphqlName: 'DataSource',
    fields: { parameters: 'backendParameters', source_url: 'urlCredentials' },
  },
];

export const CHANGELOG = { label: 'core.objectchange', graphqlName: 'ObjectChange' } as const;
export const SNAPSHOT_FIELDS: readonly string[] = ['prechange_data', 'postchange_data'];

/** Masks a changelog snapshot. It holds every column of its object, which tells its type where no label is at hand. */
export function maskSnapshot(snapshot: unknown, label?: unknown): unknown {
  if (!isRecord(snapshot)) return snapshot;
  const holds = (holder: SecretHolder): boolean =>
    typeof label === 'string' ? holder.label === label : Object.keys(holder.fields).every((field) => field in snapshot);
  return SECRET_HOLDERS.filter(holds).reduce((masked, holder) => maskFields(holder, masked), snapshot);
}
