import type { Catalog, Model, TypeModel } from '@netbox-ts/catalog';
import { type Folder, MARKS } from '../output/folder.js';
import { linedJson } from '../output/json.js';
import type { Snapshot } from '../snapshot/snapshot.js';
import { emitFilterTypes } from './filter-types.js';
import { emitGraphqlTypes } from './graphql-types.js';
import { emitIndex } from './index-file.js';
import { correctResponses, type Responses } from './objects/responses.js';
import { emitObjectTypes } from './objects/source.js';
import { emitRelationTypes } from './relations.js';
import { quote, quoteLines } from './text.js';

/** The files of a generated module. `index.ts` comes last, so that it is the last to be replaced. */
export async function emitModule({ openapi, graphqlSdl }: Snapshot, model: Model, extension: string): Promise<Folder> {
  const notice = `${MARKS.module} from the API schemas of NetBox ${model.version} (Apache-2.0). Regenerate it; do not edit it.`;
  const source = (text: string): string =>
    `// ${notice}\n/* eslint-disable */\n// biome-ignore-all lint: generated\n\n${text}`;
  const responses = correctResponses(openapi.components.schemas, model);
  return {
    'objects.ts': source(await emitObjectTypes(responses.schemas)),
    'schema.ts': source(emitSchema(model, responses)),
    'catalog.ts': source(emitCatalog(model.catalog)),
    'graphql.ts': graphqlSdl && source(await emitGraphqlTypes(graphqlSdl)),
    'graphql-sdl.ts': graphqlSdl && source(`export const sdl: string = ${quoteLines(graphqlSdl)};\n`),
    'schema.graphql': graphqlSdl && `# ${notice}\n\n${graphqlSdl}`,
    'index.ts': source(emitIndex(model.version, graphqlSdl !== undefined, extension)),
  };
}

function emitSchema(model: Model, responses: Responses): string {
  const relations = emitRelationTypes(model, responses);
  const filters = emitFilterTypes(model);
  const types = [...responses.rows].map(([label, { object, brief }]) => {
    const type = model.type(label) as TypeModel;
    const parts = {
      object: relations.rowOf(type, `Objects.${object}`),
      brief: `Objects.${brief}`,
      ...filters.shapes.get(label),
      relations: relations.relationsOf(type),
      farEnds: relations.farEndsOf(type, `Objects.${object}`),
    };
    const lines = Object.entries(parts).map(([part, type]) => `      ${part}: ${type};\n`);
    return `    ${quote(label)}: {\n${lines.join('')}    };\n`;
  });
  const aliases = [...model.aliases].map(([alias, label]) => `    ${quote(alias)}: ${quote(label)};\n`);
  return `import type * as Objects from './objects.js';
${filters.source}${relations.source}

/** Every object type's rows and filters, for the type parameter of \`Client\`. */
export interface Schema {
  types: {
${types.join('')}  };
  aliases: {
${aliases.join('')}  };
}
`;
}

/** JSON text, since Node parses it several times faster than a literal and TypeScript need not check it. */
function emitCatalog(catalog: Catalog): string {
  const json = linedJson(catalog, (path) => path.length > (path[0] === 'types' ? 2 : 1));
  return `import type { Catalog } from 'netbox-ts/core';\n\nexport const catalog: Catalog = JSON.parse(${quoteLines(json)});\n`;
}
