import type { Model, TypeModel } from '@netbox-ts/catalog';
import { type Folder, MARKS } from '../output/folder.js';
import { linedJson } from '../output/json.js';
import type { Snapshot } from '../snapshot/snapshot.js';
import { emitFilterTypes } from './filter-types.js';
import { emitPackedSdl, withoutArguments } from './graphql-sdl.js';
import { emitGraphqlTypes } from './graphql-types.js';
import { coreOf, emitIndex } from './index-file.js';
import { nautobotResponses } from './objects/nautobot.js';
import { correctResponses, type Responses } from './objects/responses.js';
import { emitObjectTypes } from './objects/source.js';
import { emitRelationTypes } from './relations.js';
import { emitScales } from './scales.js';
import { quote, quoteLines } from './text.js';

/** The files of a generated module. `index.ts` comes last, so that it is the last to be replaced. */
export async function emitModule({ openapi, graphqlSdl }: Snapshot, model: Model, extension: string): Promise<Folder> {
  const product = model.dialect.name;
  const isNetBox = product === 'NetBox';
  const notice = `${MARKS.module} from the API schemas of ${product} ${model.version} (Apache-2.0). Regenerate it; do not edit it.`;
  const source = (text: string): string =>
    `// ${notice}\n/* eslint-disable */\n// biome-ignore-all lint: generated\n\n${text}`;
  const responses = (isNetBox ? correctResponses : nautobotResponses)(openapi.components.schemas, model);
  return {
    'objects.ts': source(await emitObjectTypes(responses.schemas)),
    'schema.ts': source(emitSchema(model, responses)),
    'catalog.ts': source(emitCatalog(model)),
    // Nautobot's arguments would be nine tenths of its types.
    'graphql.ts': graphqlSdl && source(await emitGraphqlTypes(isNetBox ? graphqlSdl : withoutArguments(graphqlSdl))),
    'graphql-sdl.ts':
      graphqlSdl &&
      source(isNetBox ? `export const sdl: string = ${quoteLines(graphqlSdl)};\n` : emitPackedSdl(graphqlSdl)),
    'schema.graphql': graphqlSdl && `# ${notice}\n\n${graphqlSdl}`,
    'index.ts': source(emitIndex(model, graphqlSdl !== undefined, extension)),
  };
}

function emitSchema(model: Model, responses: Responses): string {
  const isNetBox = model.dialect.name === 'NetBox';
  const relations = emitRelationTypes(model, responses);
  const filters = emitFilterTypes(model);
  const types = [...responses.rows].map(([label, { object, brief, onRequest }]) => {
    const type = model.type(label) as TypeModel;
    const parts = {
      object: relations.rowOf(type, `Objects.${object}`),
      ...(!isNetBox && {
        selectable: `Schema['types'][${quote(label)}]['object']${onRequest ? ` & Objects.${onRequest}` : ''}`,
      }),
      brief: brief ? `Objects.${brief}` : 'never',
      ...filters.shapes.get(label),
      relations: relations.relationsOf(type),
      scales: emitScales(type),
      farEnds: relations.farEndsOf(type, `Objects.${object}`),
    };
    const lines = Object.entries(parts).map(([part, type]) => `      ${part}: ${type};\n`);
    return `    ${quote(label)}: {\n${lines.join('')}    };\n`;
  });
  const aliases = [...model.aliases].map(([alias, label]) => `    ${quote(alias)}: ${quote(label)};\n`);
  const traits = `import type { Traits } from '${coreOf(model)}';\n`;
  return `${isNetBox ? '' : traits}import type * as Objects from './objects.js';
${filters.source}${relations.source}

/** Every object type's rows and filters, for the type parameter of \`Client\`. */
export interface Schema {
  types: {
${types.join('')}  };
  aliases: {
${aliases.join('')}  };
  anyRow: ${anyRowOf(model)};
${isNetBox ? '' : '  traits: Traits;\n'}}
`;
}

/** A plugin's type may have no id, or one of another kind. */
function anyRowOf(model: Model): string {
  const kinds = new Set(model.labels.map((label) => model.type(label)?.fields.get('id')?.kind));
  const types = [...kinds].map((kind) => (kind === 'number' ? 'number' : kind === 'text' ? 'string' : undefined));
  return types.includes(undefined) ? 'object' : `{ id: ${types.sort().join(' | ')} }`;
}

/** JSON text, since Node parses it several times faster than a literal and TypeScript need not check it. */
function emitCatalog(model: Model): string {
  const json = linedJson(model.catalog, (path) => path.length > (path[0] === 'types' ? 2 : 1));
  return `import type { Catalog } from '${coreOf(model)}';\n\nexport const catalog: Catalog = JSON.parse(${quoteLines(json)});\n`;
}
