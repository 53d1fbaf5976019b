import { compareVersions } from '@netbox-ts/catalog';

/** Earlier releases compare an address with a range's ends mask and all, and so miss some that lie in the range. */
export function rangesIgnoreMasks(version: string): boolean {
  return compareVersions(version, '4.6.3') >= 0;
}

/** Earlier releases add up the draws on a power strip's outlets, but not those behind a strip plugged into it. */
export function powerFollowsChains(version: string): boolean {
  return compareVersions(version, '4.5.9') >= 0;
}
