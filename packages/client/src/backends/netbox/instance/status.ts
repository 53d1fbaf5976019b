import type { RequestOptions, Transport } from '../../../http/types.js';
import type { NetBoxStatus } from '../../../methods/types/results.js';
import { statusOf, versionsOf } from '../../common/status.js';

/** The status, with the same keys on every release. */
export async function readStatus(transport: Transport, options?: RequestOptions): Promise<NetBoxStatus> {
  const { status, version } = await statusOf(transport, options);
  return {
    version,
    fullVersion: String(status['netbox-full-version'] ?? version),
    hostname: typeof status.hostname === 'string' ? status.hostname : null,
    plugins: versionsOf(status.plugins),
    installedApps: versionsOf(status.installed_apps ?? status['installed-apps']),
    djangoVersion: String(status['django-version'] ?? ''),
    pythonVersion: String(status['python-version'] ?? ''),
    workersRunning: Number(status['rq-workers-running'] ?? 0),
  };
}
