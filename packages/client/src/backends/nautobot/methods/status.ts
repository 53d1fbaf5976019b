import { checkOptionKeys } from '../../../base/options.js';
import type { SignalOption } from '../../../methods/types/options.js';
import { statusOf, versionsOf } from '../../common/status.js';
import type { Session } from '../session.js';
import type { NautobotStatus } from './types.js';

export async function status({ transport }: Session, options?: SignalOption): Promise<NautobotStatus> {
  checkOptionKeys(options, ['signal'], 'status');
  const { status: sent, version } = await statusOf(transport, options);
  return {
    version,
    plugins: versionsOf(sent['nautobot-apps'] ?? sent.plugins),
    installedApps: versionsOf(sent['installed-apps']),
    djangoVersion: String(sent['django-version'] ?? ''),
    pythonVersion: String(sent['python-version'] ?? ''),
    workersRunning: Number(sent['celery-workers-running'] ?? 0),
  };
}
