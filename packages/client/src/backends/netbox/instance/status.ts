import { releaseOf } from '@netbox-ts/catalog';
import { NetBoxError } from '../../../base/netbox-error.js';
import { isRecord } from '../../../base/records.js';
import type { RequestOptions, Transport } from '../../../http/types.js';
import type { NetBoxStatus } from '../../../methods/types/results.js';

/** The status, with the same keys on every release. */
export async function readStatus(transport: Transport, options: RequestOptions = {}): Promise<NetBoxStatus> {
  const status = await transport.get('status', [], { ...options, mainBranch: true });
  if (!isRecord(status) || typeof status['netbox-version'] !== 'string' || !releaseOf(status['netbox-version'])) {
    const what = `GET ${transport.baseUrl}api/status/ was answered without a NetBox version.`;
    throw new NetBoxError('invalid_response', `${what} Check that the url is the root of NetBox.`);
  }
  return {
    version: status['netbox-version'],
    fullVersion: String(status['netbox-full-version'] ?? status['netbox-version']),
    hostname: typeof status.hostname === 'string' ? status.hostname : null,
    plugins: versionsOf(status.plugins),
    installedApps: versionsOf(status.installed_apps ?? status['installed-apps']),
    djangoVersion: String(status['django-version'] ?? ''),
    pythonVersion: String(status['python-version'] ?? ''),
    workersRunning: Number(status['rq-workers-running'] ?? 0),
  };
}

function versionsOf(listed: unknown): Record<string, string> {
  const entries = isRecord(listed) ? Object.entries(listed) : [];
  return Object.fromEntries(entries.map(([name, version]) => [name, String(version ?? '')]));
}
