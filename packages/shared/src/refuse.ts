import { type Issue, NetBoxError } from 'netbox-ts/core/public';

export function refuse(key: string, reason: string, fix: string, summary?: string): never {
  refuseAll([{ key, reason, fix }], summary);
}

export function refuseAll(issues: readonly Issue[], summary = 'The arguments were refused.'): never {
  throw new NetBoxError('refused', summary, { issues });
}
