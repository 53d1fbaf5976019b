import getReleasePlan from '@changesets/get-release-plan';
import { expect, test } from 'vitest';
import { ROOT } from '../types/compiler.js';

// `changeset status` needs the main branch, which a shallow clone lacks, and with `--since` it skips the older files.
test('every changeset parses, says something, and releases the one published package', async () => {
  const { changesets } = await getReleasePlan(ROOT);
  const bad = changesets.filter(
    ({ summary, releases }) => !summary || releases.map(({ name }) => name).join() !== 'netbox-ts',
  );
  expect(bad).toEqual([]);
});
