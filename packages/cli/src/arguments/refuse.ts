import { NetBoxError } from 'netbox-ts/core/public';

export function refuse(key: string, reason: string, fix: string): never {
  throw new NetBoxError('refused', 'The arguments were refused.', { issues: [{ key, reason, fix }] });
}
