import { join } from 'node:path';
import { generate } from 'netbox-ts/codegen';
import { expect, it, onTestFinished } from 'vitest';
import { compile } from '../codegen/compile.js';
import { scratchFolders, sourcesIn } from '../codegen/scratch.js';
import { startNetBox } from '../netbox/start.js';
import { atLeast } from './netbox.js';

const folder = scratchFolders();

// It starts a NetBox of its own, which can only be the release on PyPI.
it.runIf(atLeast('4.7'))('generates for a NetBox under a sub-path, with GraphQL disabled', async () => {
  const { url, token, stop } = await startNetBox({
    seed: false,
    settings: { GRAPHQL_ENABLED: false, BASE_PATH: 'netbox/' },
  });
  onTestFinished(stop);
  const out = folder();
  const { warnings, objectTypes } = await generate({ url, token, out });
  expect(warnings).toEqual([expect.stringContaining('GraphQL is disabled')]);
  expect(objectTypes).toEqual((await import('netbox-ts/v4.7')).objectTypes);
  expect(compile(sourcesIn(out))).toEqual([]);

  const netbox = (await import(join(out, 'index.ts'))).createClient({ url, token });
  expect(await netbox.count('users.user')).toBe(1);
  await expect(netbox.graphql('{ site_list { id } }')).rejects.toMatchObject({ code: 'graphql_disabled' });
  await netbox.close();
});
