import { readdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { loadSnapshot } from '../../../../codegen/src/snapshot/source.js';
import { buildCatalog } from '../build/build.js';
import { createModel } from '../index.js';

const schemas = fileURLToPath(new URL('../../../../schemas/', import.meta.url));

test.each(readdirSync(schemas).filter((name) => /^\d/.test(name)))(
  'on NetBox %s, a filter takes every choice that its field can hold',
  async (version) => {
    const { openapi, facts } = await loadSnapshot(schemas + version, {});
    const model = createModel(buildCatalog(openapi, facts));
    const lacking = model.labels.flatMap((label) => {
      const { filters, fields } = model.type(label);
      return [...filters.values()]
        .filter(({ base, choices }) => choices && fields.get(base)?.choices?.some((own) => !choices.includes(own)))
        .map(({ key }) => `${label} ${key}`);
    });
    expect(lacking).toEqual([]);
  },
);
