import { appendFileSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { dump } from 'js-yaml';
import { describe, expect, it } from 'vitest';
import { compile } from '../../test/codegen/compile.js';
import { contentsOf, scratchFolders, sourcesIn } from '../../test/codegen/scratch.js';
import { smallOpenApi, writeSmallSnapshot } from '../../test/codegen/small-schema.js';
import { generate } from './generate.js';

const folder = scratchFolders();
const SDL = 'type Query {\n  site_list: [SiteType!]!\n}\n\ntype SiteType {\n  name: String!\n}\n';
const withGraphql = () =>
  writeSmallSnapshot(folder(), (snapshot) => {
    snapshot.graphqlSdl = SDL;
  });

function fileWith(name, text) {
  const file = join(folder(), name);
  writeFileSync(file, text);
  return file;
}

async function generated(from) {
  const out = folder();
  await generate({ from, out });
  return out;
}

describe('the output', () => {
  it('compiles, runs, and is the same each time', async () => {
    const from = await withGraphql();
    const out = await generated(from);
    expect(compile(sourcesIn(out))).toEqual([]);
    const module = await import(join(out, 'index.ts'));
    expect(module.objectTypes).toEqual(['dcim.site', 'tenancy.tenant']);
    expect(module.filterSchema('dcim.site').safeParse({ id__in: [1] }).success).toBe(false);
    expect(new module.NetBoxError('refused', 'x').code).toBe('refused');
    expect(contentsOf(await generated(from))).toEqual(contentsOf(out));
    expect((await generate({ from, out })).changed).toEqual([]);
  });

  it.each([
    [{ dependencies: { react: '19', next: '16' } }, 'bundler', ''],
    [{ dependencies: { next: '16' } }, 'NodeNext', '.js'],
    [{ dependencies: { vite: '7' }, scripts: { next: 'true' } }, 'bundler', '.js'],
  ])("in a project of %j under %s ends its imports in '%s'", async (manifest, moduleResolution, extension) => {
    const project = folder();
    writeFileSync(join(project, 'package.json'), JSON.stringify(manifest));
    writeFileSync(join(project, 'tsconfig.json'), JSON.stringify({ compilerOptions: { moduleResolution } }));
    const out = join(project, 'src/netbox');
    await generate({ from: await withGraphql(), out });
    expect(contentsOf(out)['index.ts']).toContain(`from './catalog${extension}'`);
    expect(contentsOf(out)['index.ts']).toContain(`import('./graphql-sdl${extension}')`);
  });

  it('is reported stale by check, which writes nothing', async () => {
    const from = await withGraphql();
    const out = await generated(from);
    appendFileSync(join(out, 'objects.ts'), '// edited\n');
    rmSync(join(out, 'catalog.ts'));
    const before = contentsOf(out);
    expect((await generate({ from, out, check: true })).changed).toEqual(['objects.ts', 'catalog.ts']);
    expect(contentsOf(out)).toEqual(before);
    await generate({ from, out: join(out, 'absent'), check: true });
    expect(existsSync(join(out, 'absent'))).toBe(false);
  });

  it('is not stale for having Windows line ends, and reads the same with them', async () => {
    const from = await withGraphql();
    const out = await generated(from);
    for (const place of [from, out]) {
      for (const [name, text] of Object.entries(contentsOf(place))) {
        writeFileSync(join(place, name), text.replaceAll('\n', '\r\n'));
      }
    }
    expect((await generate({ from, out, check: true })).changed).toEqual([]);
    expect((await import(join(out, 'graphql-sdl.ts'))).sdl).toBe(SDL);
  });

  it("drops its own leftovers and keeps the user's files", async () => {
    const out = await generated(await withGraphql());
    writeFileSync(join(out, 'notes.md'), 'mine');
    writeFileSync(join(out, 'schema.graphql'), 'mine too');
    await generate({ from: await writeSmallSnapshot(folder()), out });
    const files = contentsOf(out);
    expect(Object.keys(files)).toEqual([
      'catalog.ts',
      'index.ts',
      'notes.md',
      'objects.ts',
      'schema.graphql',
      'schema.ts',
    ]);
    expect(files['schema.graphql']).toBe('mine too');
    expect(compile(sourcesIn(out))).toEqual([]);
  });

  it('never replaces a file of the user', async () => {
    const out = folder();
    writeFileSync(join(out, 'index.ts'), 'mine');
    await expect(generate({ from: await withGraphql(), out })).rejects.toThrow(
      /holds index\.ts, which this command did not/,
    );
    expect(contentsOf(out)).toEqual({ 'index.ts': 'mine' });
  });

  it("never replaces or removes a snapshot's files", async () => {
    const snapshot = await withGraphql();
    const before = contentsOf(snapshot);
    await generate({ from: await writeSmallSnapshot(folder()), out: snapshot });
    expect(contentsOf(snapshot)).toMatchObject(before);
    await expect(generate({ from: snapshot, out: snapshot })).rejects.toThrow(/Choose another folder/);
    expect(contentsOf(snapshot)).toMatchObject(before);
  });

  it('stays as it was when a run fails or is cancelled', async () => {
    const out = await generated(await withGraphql());
    const before = contentsOf(out);
    const from = await writeSmallSnapshot(
      folder(),
      (snapshot) => Object.assign(snapshot, { graphqlSdl: 'type Query {\n  a: [\n}\n' }),
      '4.4',
    );
    await expect(generate({ from, out })).rejects.toThrow(/Cannot understand the GraphQL schema near "}"/);
    const signal = AbortSignal.abort();
    await expect(generate({ from: await writeSmallSnapshot(folder()), out, signal })).rejects.toBe(signal.reason);
    expect(contentsOf(out)).toEqual(before);
  });
});

describe("the server's text", () => {
  // biome-ignore lint/suspicious/noTemplateCurlyInString: it must stay text in a generated template
  const TEXT = '*/ "\'`${globalThis.x}\\ \u2028</script> /*';

  it('stays text in labels, choices, names and the GraphQL schema', async () => {
    const sdl = `type Query {\n  old: Int @deprecated(reason: ${JSON.stringify(TEXT)})\n}\n`;
    const from = await writeSmallSnapshot(folder(), (snapshot) => {
      const { paths, components } = snapshot.openapi;
      const sites = paths['/api/dcim/sites/'].get.parameters;
      for (const parameter of sites) parameter.description = TEXT;
      sites.push({ name: TEXT, in: 'query', schema: { type: 'string', enum: [TEXT] } });
      components.schemas[TEXT] = { type: 'object', properties: { [TEXT]: { type: 'string', enum: [`${TEXT}\r\n`] } } };
      components.schemas.Site.properties[TEXT] = { $ref: `#/components/schemas/${TEXT}` };
      snapshot.facts.plugins = { [TEXT]: TEXT };
      snapshot.facts.customFields = [
        {
          name: 'tier',
          type: 'select',
          objectTypes: ['dcim.site'],
          filterLogic: 'loose',
          label: TEXT,
          choices: [TEXT],
        },
      ];
      snapshot.graphqlSdl = sdl;
    });
    const out = await generated(from);
    const [text, withLineEnd] = [TEXT, `${TEXT}\r\n`].map((value) => JSON.stringify(value));
    writeFileSync(
      join(out, 'use.ts'),
      `import type { FiltersOf, ObjectOf } from './index.js';
      declare const site: ObjectOf<'dcim.site'>;
      export const field: ${withLineEnd} = site[${text}][${text}];
      export const tier: ${text} | null = site.custom_fields.tier;
      export const filters: FiltersOf<'dcim.site'> = { cf_tier: ${text}, ${text}: ${text} };`,
    );
    expect(compile(sourcesIn(out))).toEqual([]);
    expect((await import(join(out, 'catalog.ts'))).catalog.plugins).toEqual({ [TEXT]: TEXT });
    expect((await import(join(out, 'graphql-sdl.ts'))).sdl).toBe(sdl);
  });
});

describe('custom fields', () => {
  it.each([
    ['4.3', `'gold'`],
    ['4.7', `{ value: 'gold'; label: string }`],
  ])('are typed by kind on %s', async (version, choice) => {
    const field = (type, more = {}) => ({
      name: type,
      type,
      objectTypes: ['dcim.site'],
      filterLogic: 'exact',
      ...more,
    });
    const customFields = [
      ...['text', 'decimal', 'boolean', 'json'].map((type) => field(type)),
      ...['select', 'multiselect'].map((type) => field(type, { choices: ['gold'] })),
      field('multiobject', { target: 'tenancy.tenant' }),
    ];
    const out = await generated(
      await writeSmallSnapshot(folder(), ({ facts }) => Object.assign(facts, { customFields }), version),
    );
    writeFileSync(
      join(out, 'use.ts'),
      `import type { ObjectOf } from './index.js';
      type Same<A, B> = [A, B] extends [B, A] ? true : false;
      type Fields = ObjectOf<'dcim.site'>['custom_fields'];
      export const values: Same<Omit<Fields, 'multiobject'>, {
        text: string | null; decimal: number | null; boolean: boolean | null; json: unknown;
        select: ${choice} | null; multiselect: ${choice}[] | null;
      }> = true;
      export const related: Same<NonNullable<Fields['multiobject']>[0]['slug'], string> = true;
      export const open: Same<ObjectOf<'tenancy.tenant'>['custom_fields'], Record<string, unknown>> = true;`,
    );
    expect(compile(sourcesIn(out))).toEqual([]);
  });
});

describe('an OpenAPI file', () => {
  const json = JSON.stringify(smallOpenApi(), null, 2);

  it.each([
    ['YAML', 'NetBox REST API (4.3).yaml', dump(smallOpenApi())],
    ['JSON on one line, with no extension', 'schema', JSON.stringify(smallOpenApi())],
    ['JSON with a BOM and CRLF', 'openapi.json', `\ufeff${json.replaceAll('\n', '\r\n')}`],
    ['JSON indented with tabs', 'openapi.json', JSON.stringify(smallOpenApi(), null, '\t')],
  ])('reads the same as %s', async (_, name, text) => {
    expect(contentsOf(await generated(fileWith(name, text)))).toEqual(
      contentsOf(await generated(fileWith('a.json', json))),
    );
  });

  it('says what it lacks', async () => {
    const { warnings, netboxVersion } = await generate({ from: fileWith('a.json', json), out: folder() });
    expect([netboxVersion, ...warnings]).toEqual(['4.3.3', expect.stringContaining('no custom fields and no GraphQL')]);
  });

  it.each([
    [
      (document) => (document.components.schemas.Site.properties.name.type = 'text'),
      'components > schemas > Site > properties > name > type',
    ],
    [(document) => delete document.components.schemas.BriefRegion, 'components > schemas > Site > region > allOf'],
    [(document) => (document.info.version = 'latest'), 'info > version'],
    [(document) => (document.openapi = '2.0'), 'at openapi'],
    [(document) => (document.paths = {}), 'at paths'],
  ])('names the place that makes no sense (%#)', async (damage, place) => {
    const document = smallOpenApi();
    damage(document);
    await expect(generated(fileWith('a.json', JSON.stringify(document)))).rejects.toMatchObject({
      code: 'invalid_schema',
      message: expect.stringContaining(place),
    });
  });

  it.each([
    ['', /top level/],
    ['<!DOCTYPE html>\n<html>Log in</html>', /top level/],
    [json.slice(0, 5000), /Cannot read .*a\.json/],
  ])('refuses what is no such document (%#)', async (text, message) => {
    await expect(generated(fileWith('a.json', text))).rejects.toThrow(message);
  });
});

describe('a wrong source or destination', () => {
  it('is named', async () => {
    await expect(generated('4.1')).rejects.toThrow(/4\.1 is not .* bundled version \(4\.3, 4\.4/);
    await expect(generated(folder())).rejects.toThrow(/holds no snapshot\.json/);
    await expect(generate({ from: '4.3', url: 'localhost', out: folder() })).rejects.toThrow(/either "from" or "url"/);
    await expect(generate({ from: '4.3' })).rejects.toThrow(/"out"/);
    await expect(generate({ from: '4.3', out: folder(), chek: true })).rejects.toThrow(/chek/);
    const from = await withGraphql();
    await expect(generate({ from, out: fileWith('a', '') })).rejects.toThrow(/Cannot use .* as the output folder/);
    const out = folder();
    mkdirSync(join(out, 'index.ts'));
    await expect(generate({ from, out })).rejects.toThrow(/Cannot use/);
  });

  it('includes a snapshot of a later format', async () => {
    const from = await writeSmallSnapshot(folder());
    const file = join(from, 'snapshot.json');
    writeFileSync(file, readFileSync(file, 'utf8').replace('"format": 1', '"format": 2'));
    await expect(generated(from)).rejects.toThrow(/has format 2.*Upgrade netbox-ts/);
  });
});
