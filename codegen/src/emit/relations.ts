import { farLabel, type Model, type Relation, relationsOf, type TypeModel } from '@netbox-ts/catalog';
import type { Responses } from './objects/responses.js';
import { quote, union } from './text.js';

/** Fields that hold the label of an object type, beside those of generic relations. */
const LABEL_FIELD = /(^|_)object_types?$|^(link_peers|connected_endpoints)_type$/;

/** Lists of the objects at the other end of a cable or a path. The field `<name>_type` says what they are. */
const FAR_ENDS = ['link_peers', 'connected_endpoints'];

/** The declarations that {@link RelationTypes.rowOf} refers to, and each type's parts of the schema. */
export interface RelationTypes {
  source: string;
  relationsOf(type: TypeModel): string;
  /** For each list of far ends that the type has, that list and its type field in each combination. */
  farEndsOf(type: TypeModel, object: string): string;
  /** The row type `object`, made to narrow on the fields that hold a label. */
  rowOf(type: TypeModel, object: string): string;
}

export function emitRelationTypes(model: Model, { rows }: Responses): RelationTypes {
  const product = model.dialect.name;
  const isNetBox = product === 'NetBox';
  const customFields = model.labels.flatMap((label) => model.type(label)?.customFields ?? []);
  const nested = [...rows].map(([label, names]) => `  ${quote(label)}: Objects.${names.nested};\n`);
  const isToAny = ({ links }: Relation): boolean => links.length === model.labels.length;
  const labelsOf = (relation: Relation): string =>
    isToAny(relation) ? 'keyof Nested' : union(relation.links.map((link) => farLabel(relation, link)));
  const terminations = model.type('dcim.cabletermination');
  const termination = terminations && relationsOf(terminations).get('termination');
  function withNarrowingEnds(cable: string): string {
    if (!termination) return cable;
    const end = `(${cable}['a_terminations'][number] & Narrowing<'object_type', 'object', ${labelsOf(termination)}, never>)[]`;
    return `Omit<${cable}, 'a_terminations' | 'b_terminations'> & { a_terminations: ${end}; b_terminations: ${end} }`;
  }
  const farEnds = `
/** A list of far ends and its type field, in each combination. */
type FarEnds<Row, List extends keyof Row & string, Labels extends keyof Nested = ${termination ? labelsOf(termination) : 'never'}> =
  | { [L in Labels]: Record<\`\${List}_type\`, L> & Record<List, (Nested[L] & Record<string, unknown>)[]> }[Labels]
  | (Record<\`\${List}_type\`, Exclude<Label, Labels> | null> & Pick<Row, List>);
`;
  return {
    source: `
/** Each object type as ${product} nests it in another. */
interface Nested {
${nested.join('')}}

/** A plugin's app has an underscore in its name, or starts with ${product.toLowerCase()}. A misspelt label of ${product}'s own has neither. */
type PluginLabel = \`\${string}_\${string}.\${string}\` | \`${product.toLowerCase()}\${string}.\${string}\`;
type Label = ${['keyof Nested', ...(model.catalog.otherLabels ?? []).map(quote), 'PluginLabel'].join(' | ')};

/** A generic relation's two fields, in each combination. Gone is null where the object can have been deleted. */
type Narrowing<TypeField extends string, Field extends string, Labels extends keyof Nested, Gone> =
  | { [L in Labels]: { [K in TypeField | Field]: K extends TypeField ? L : Nested[L] | Gone } }[Labels]
  | { [K in TypeField]: Exclude<Label, Labels> | null };
${isNetBox ? farEnds : ''}`,
    farEndsOf(type, object) {
      const lists = FAR_ENDS.filter((name) => type.fields.has(name) && type.fields.has(`${name}_type`));
      return `{ ${lists.map((name) => `${name}: FarEnds<${object}, ${quote(name)}>; `).join('')}}`;
    },
    relationsOf(type) {
      const members = [...relationsOf(type, customFields).values()].map((relation) => {
        const { name, toMany, typeField } = relation;
        const leads =
          typeField && toMany
            ? `someOf: ${labelsOf(relation)}`
            : typeField
              ? `oneOf: ${labelsOf(relation)}; typeField: ${quote(typeField)}`
              : `${toMany ? 'many' : 'one'}: ${labelsOf(relation)}`;
        return `        ${quote(name)}: { ${leads} };\n`;
      });
      return `{\n${members.join('')}      }`;
    },
    rowOf(type, object) {
      const generic = [...relationsOf(type).values()].filter(
        ({ typeField, links }) => typeField && !links[0]?.isFarEnd && type.fields.get(typeField)?.kind === 'text',
      );
      const unions = generic.map((relation) => {
        const gone = isToAny(relation) || !isNetBox ? 'null' : 'never';
        return `Narrowing<${quote(relation.typeField as string)}, ${quote(relation.name)}, ${labelsOf(relation)}, ${gone}>`;
      });
      if (!isNetBox) return [object, ...unions].join(' & ');
      const labels = [...type.fields].flatMap(([name, { kind }]) => {
        const holdsLabels =
          LABEL_FIELD.test(name) &&
          (kind === 'text' || kind === 'list') &&
          !generic.some(({ typeField }) => typeField === name);
        return holdsLabels && !type.endpoint.startsWith('plugins/')
          ? `${quote(name)}: ${kind === 'list' ? 'Label[]' : 'Label'} | null`
          : [];
      });
      if (type.label === 'dcim.cable') return withNarrowingEnds(object);
      return [object, ...unions, ...(labels.length > 0 ? [`{ ${labels.join('; ')} }`] : [])].join(' & ');
    },
  };
}
