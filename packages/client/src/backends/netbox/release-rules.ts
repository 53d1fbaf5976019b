import { compareVersions } from '@netbox-ts/catalog';

/** Earlier releases compare an address with a range's ends mask and all, and so miss some that lie in the range. */
export function rangesIgnoreMasks(version: string): boolean {
  return compareVersions(version, '4.6.3') >= 0;
}

/** Earlier releases show their list of plugins to staff, whose permissions may have constraints. */
export function pluginListNeedsSuperuser(version: string): boolean {
  return compareVersions(version, '4.5') >= 0;
}
