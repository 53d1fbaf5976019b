import { readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Options } from 'tsup';

/** Adds to `folders` each package that has code in the output. */
export function collectBundled(folders: Set<string>): NonNullable<Options['esbuildPlugins']>[number] {
  return {
    name: 'collect-bundled',
    setup(build) {
      build.onEnd(({ metafile }) => {
        for (const { inputs } of Object.values(metafile?.outputs ?? {})) {
          for (const path of Object.keys(inputs)) {
            const folder = /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0];
            if (folder) folders.add(folder);
          }
        }
      });
    },
  };
}

export async function writeNotices(folders: Set<string>, file: string): Promise<void> {
  const notices = new Set(await Promise.all([...folders].map(noticeOf)));
  const heading = 'netbox-ts bundles code from these packages, each under its own licence.';
  await writeFile(file, `${[heading, ...[...notices].sort()].join(`\n\n${'='.repeat(80)}\n\n`)}\n`);
}

async function noticeOf(folder: string): Promise<string> {
  const { name, version, license } = JSON.parse(await readFile(join(folder, 'package.json'), 'utf8'));
  const files = (await readdir(folder)).filter((file) => /^(licen[cs]e|notice|thirdpartynotice)/i.test(file)).sort();
  const texts = await Promise.all(files.map((file) => readFile(join(folder, file), 'utf8')));
  return [`${name} ${version} (${license ?? 'see below'})`, ...texts.map((text) => text.trim())].join('\n\n');
}
