/** Releases from `since` up to, but not including, `until`. */
export interface VersionRange {
  since?: string;
  until?: string;
  /** Releases among them that are left out, as when a fault was mended and came back. */
  except?: VersionRange;
}

/** The numbers of a release: `4.3.3` for `4.3.3-Docker-3.3.0`. */
export function releaseOf(version: string): string | undefined {
  return /^v?(\d+\.\d+(?:\.\d+)?)/.exec(version)?.[1];
}

/** Negative when `a` is the older release. */
export function compareVersions(a: string, b: string): number {
  const [left, right] = [a, b].map((version) => (releaseOf(version) ?? '0').split('.').map(Number));
  for (const part of [0, 1, 2]) {
    const difference = (left?.[part] ?? 0) - (right?.[part] ?? 0);
    if (difference !== 0) return difference;
  }
  return 0;
}

export function inRange(version: string, { since, until, except }: VersionRange): boolean {
  if (except && inRange(version, except)) return false;
  return (!since || compareVersions(version, since) >= 0) && (!until || compareVersions(version, until) < 0);
}
