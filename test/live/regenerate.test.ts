import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { diff, generate, pull } from 'netbox-ts/codegen';
import { beforeAll, describe, expect, it } from 'vitest';
import { bundledSnapshot } from '../../codegen/src/snapshot/bundled.js';
import { cli } from '../codegen/cli.js';
import { compile } from '../codegen/compile.js';
import { contentsOf, scratchFolders, sourcesIn } from '../codegen/scratch.js';
import { CUSTOM_FIELDS, SITES } from '../netbox/seed/known.js';
import { live } from './netbox.js';

const folder = scratchFolders();
const connection = { url: live.url, token: live.token };
const minor = live.version.split('.', 2).join('.');
const [snapshot, module] = [folder(), folder()];
const steps = [];

beforeAll(async () => {
  await pull({ ...connection, out: snapshot });
  await generate({ ...connection, out: module, onProgress: (step) => steps.push(step) });
});

describe('pull', () => {
  it('writes the same bytes each time, without the token or the address', async () => {
    expect((await pull({ ...connection, out: snapshot })).changed).toEqual([]);
    const text = Object.values({ ...contentsOf(snapshot), ...contentsOf(module) }).join('');
    expect([text.includes(live.token.slice(-20)), text.includes(new URL(live.url).host)]).toEqual([false, false]);
  });

  it('differs from the bundled version by the custom fields alone', async () => {
    const { from, to, types, changes } = await diff(bundledSnapshot(minor), live.url, { token: live.token });
    const names = Object.values(changes).flatMap(({ filters, fields, choices }) => [
      ...[filters, fields].flatMap(({ added, removed }) => [...added, ...removed]),
      ...choices.map(({ field }) => field),
    ]);
    expect(names).toContain(`cf_${CUSTOM_FIELDS.select}`);
    // Another patch release may have other filters.
    if (from !== to) return;
    expect(types).toEqual({ added: [], removed: [] });
    expect(contentsOf(snapshot)['schema.graphql'] === contentsOf(bundledSnapshot(minor))['schema.graphql']).toBe(true);
    expect(names.filter((name) => !/^(cf_|custom_fields\.)/.test(name))).toEqual([]);
  });
});

describe('generate', () => {
  it('gives in one step what it gives from a snapshot, and tells of its progress', async () => {
    expect((await generate({ from: snapshot, out: module, check: true })).changed).toEqual([]);
    expect(steps.join('\n')).toMatch(/Reading the schemas.*\nGenerating \d+ object types/);
  });

  it("types the instance's custom fields", async () => {
    writeFileSync(
      join(module, 'use.ts'),
      `import { createClient, type GraphQL } from './index.js';
      const site = await createClient().getOne('dcim.site', { filters: { cf_${CUSTOM_FIELDS.boolean}: true } });
      export const floors: number | null = site.custom_fields.${CUSTOM_FIELDS.integer};
      export const name: GraphQL.SiteType['name'] = site.name;
      // @ts-expect-error
      site.custom_fields.absent;
      // @ts-expect-error
      await createClient().count('dcim.site', { filters: { cf_${CUSTOM_FIELDS.boolean}: 'perhaps' } });`,
    );
    expect(compile(sourcesIn(module))).toEqual([]);
  });

  it('works with a restricted token, and says what it could not see', async () => {
    const out = folder();
    const result = await cli(['generate', '--out', out], out, {
      NETBOX_URL: live.url,
      NETBOX_TOKEN: live.restrictedToken,
    });
    expect([result.exitCode, result.stderr]).toEqual([0, expect.stringMatching(/^warning: .*custom field/)]);
    const netbox = (await import(join(out, 'index.ts'))).createClient({ url: live.url, token: live.restrictedToken });
    expect(await netbox.count('dcim.site', { filters: { slug: SITES.alpha.slug } })).toBe(1);
    await netbox.close();
  });

  it.each(['json', 'yaml'])("takes NetBox's OpenAPI download as %s", async (format) => {
    const answer = await fetch(`${live.url}/api/schema/?format=${format}`, {
      headers: { authorization: `Token ${live.token}` },
    });
    const [from, out] = [join(folder(), `NetBox REST API (${minor}).${format}`), folder()];
    writeFileSync(from, await answer.text());
    const { netboxVersion, objectTypes } = await generate({ from, out });
    expect([netboxVersion, objectTypes]).toEqual([live.version, (await import(join(module, 'index.ts'))).objectTypes]);
    expect(await diff(from, snapshot)).toMatchObject({ differs: false });
  });

  it('fails with a wrong token, and writes nothing', async () => {
    const out = folder();
    await expect(generate({ url: live.url, token: 'f'.repeat(40), out })).rejects.toMatchObject({
      code: 'unauthorized',
    });
    expect(contentsOf(out)).toEqual({});
  });
});
