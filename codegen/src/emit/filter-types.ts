import {
  customFieldFilters,
  type FilterRule,
  type FilterSet,
  type Model,
  noteText,
  type TypeModel,
} from '@netbox-ts/catalog';
import { FilterValues, pascalCase } from './filter-values.js';
import { quote, typeNamer } from './text.js';

const EMPTY_ALL = 'A list here means all of its values, so an empty one matches every row. Leave the key out.';

/** TypeScript type expressions for one object type. */
export interface FilterShape {
  filters: string;
  refused: string;
  ordering: string;
  actions: string;
}

/** Each type's filters, and the compile error for each key that NetBox would answer wrongly. */
export function emitFilterTypes(model: Model): { source: string; shapeOf(label: string): FilterShape } {
  const types = model.labels.map((label) => model.type(label) as TypeModel);
  // Types that name no custom field at all were not made for one instance, so they leave `cf_*` to the runtime.
  const knowsCustomFields = types.some((type) => type.customFields);
  const values = new FilterValues(model);
  const namer = typeNamer();
  const nameOf = (label: string): string => namer(label, pascalCase(label));
  const interfaces = types.map((type) => {
    const sets = [type, ...(type.customFields ?? []).map((field) => customFieldFilters(field, model.version))];
    const members = sets.flatMap(({ filters }) => [...filters.values()].map((rule) => member(rule, values)));
    if (!knowsCustomFields && type.fields.has('custom_fields'))
      members.push(`  [key: \`cf_\${string}\`]: ${values.custom()} | undefined;\n`);
    const name = nameOf(type.label);
    return `${docComment(`The filters of ${type.label}.`)}export interface ${name}Filters {\n${members.join('')}}\n\ninterface ${name}Refused {\n${sets.flatMap(refusals).join('')}}\n`;
  });
  return {
    source: `\n${values.declarations()}\n${interfaces.join('\n')}`,
    shapeOf(label) {
      const { fields, actions } = model.type(label) as TypeModel;
      const union = (members: readonly string[]): string => members.map(quote).join(' | ') || 'never';
      return {
        filters: `${nameOf(label)}Filters`,
        refused: `${nameOf(label)}Refused`,
        ordering: union([...fields].flatMap(([name, { sortable }]) => (sortable ? name : []))),
        actions: union(actions),
      };
    },
  };
}

function member(rule: FilterRule, values: FilterValues): string {
  const list = rule.list === 'all' && 'A list means all of its values.';
  const label = rule.label && `${rule.label.replace(/\.$/, '')}.`;
  const text = [label, list, noteText(rule)].filter(Boolean).join(' ');
  return `${text && `  ${docComment(text)}`}  ${propertyName(rule.key)}?: ${values.of(rule)};\n`;
}

function refusals({ filters, refused }: FilterSet): string[] {
  return [
    ...[...refused].map(([key, { reason, fix }]) => `  ${propertyName(key)}: ${quote(`${reason} ${fix}`)};\n`),
    ...[...filters.values()].flatMap(({ key, list }) =>
      list === 'all' ? `  ${propertyName(key)}: { whenEmpty: ${quote(EMPTY_ALL)} };\n` : [],
    ),
    ...[...filters.values()].flatMap(({ key, needs }) =>
      needs
        ? `  ${propertyName(key)}: { unless: ${needs.keys.map(quote).join(' | ')}; message: ${quote(`${needs.reason} ${needs.fix}`)} };\n`
        : [],
    ),
  ];
}

function propertyName(key: string): string {
  return /^[a-z_]\w*$/i.test(key) ? key : quote(key);
}

/** Labels come from the server, and must not be able to end the comment. */
function docComment(text: string): string {
  return `/** ${text.replace(/\s+/g, ' ').replaceAll('*/', '*\\/').replaceAll('@', '\\@')} */\n`;
}
