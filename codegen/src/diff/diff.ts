import { type CodegenOptions, checkOptions } from '../options.js';
import { modelOf } from '../snapshot/snapshot.js';
import { loadSnapshot } from '../snapshot/source.js';
import { compareModels, type SchemaDiff } from './compare.js';

/** What comes and goes between two NetBoxes. Each is a bundled version, a snapshot folder, an OpenAPI file or a URL. */
export async function diff(from: string, to: string, options: Omit<CodegenOptions, 'url'> = {}): Promise<SchemaDiff> {
  checkOptions(options, [], 'diff');
  const before = await loadSnapshot(from, options);
  const after = await loadSnapshot(to, options);
  // A side that cannot know its custom fields would seem to have lost them all.
  const customFields = [before, after].every(({ facts }) => facts.customFields !== undefined);
  return {
    ...compareModels(modelOf(before), modelOf(after), { customFields }),
    warnings: [...new Set([...before.warnings, ...after.warnings])],
  };
}
