import { type FilterRule, type FilterSet, type Model, noteText, relationsOf, type TypeModel } from '@netbox-ts/catalog';
import { FilterValues, pascalCase } from './filter-values.js';
import { isPlugin } from './objects/forms.js';
import { quote, typeNamer, union } from './text.js';

/** How the filters begin that an instance defines for itself. */
const CUSTOM_PREFIXES = { NetBox: ['cf'], Nautobot: ['cf', 'cr'] };

const EMPTY_ALL = 'A list here means all of its values, so an empty one matches every row. Leave the key out.';

/** Each type's filters, the compile error for each key that the server would answer wrongly, and its parts of the schema. */
export function emitFilterTypes(model: Model): { source: string; shapes: Map<string, Record<string, string>> } {
  const types = model.labels.map((label) => model.type(label) as TypeModel);
  // Types that name no custom field at all were not made for one instance, so they leave `cf_*` to the runtime.
  const knowsCustomFields = types.some((type) => type.customFields);
  const values = new FilterValues(model);
  const namer = typeNamer();
  const shapes = new Map<string, Record<string, string>>();
  const interfaces = types.map((type) => {
    const sets = [type, ...(type.customFields ?? []).map((field) => model.dialect.customFilters(field, model.version))];
    const members = sets.flatMap(({ filters }) => [...filters.values()].map((rule) => member(rule, values)));
    for (const prefix of !knowsCustomFields && type.fields.has('custom_fields')
      ? CUSTOM_PREFIXES[model.dialect.name]
      : [])
      members.push(`  [key: \`${prefix}_\${string}\`]: ${values.custom()} | undefined;\n`);
    for (const prefix of type.families.keys())
      members.push(`  [key: \`${prefix}\${string}\`]: ${values.custom()} | undefined;\n`);
    const name = namer(type.label, pascalCase(type.label));
    const ordering = union(sortableFields(type));
    // Some of Nautobot's own routes below an object are no reads: they cancel a job, or log in to a device.
    const isLimited = model.dialect.name === 'Nautobot' && !isPlugin(type) && type.actions.length > 0;
    const actions = isLimited ? `(${union(type.actions)}) & keyof Traits['related']` : union(type.actions);
    shapes.set(type.label, { filters: `${name}Filters`, refused: `${name}Refused`, ordering, actions });
    return `${docComment(`The filters of ${type.label}.`)}export interface ${name}Filters {\n${members.join('')}}\n\ninterface ${name}Refused {\n${sets.flatMap(refusals).join('')}}\n`;
  });
  return { source: `\n${values.declarations()}\n${interfaces.join('\n')}`, shapes };
}

/** The client sorts where the server cannot, so only lists and objects that are no one related row have no order. */
function sortableFields(type: TypeModel): string[] {
  return [...type.fields].flatMap(([name, { sortable, kind }]) => {
    const relation = relationsOf(type).get(name);
    const isSingle = relation ? !relation.toMany && !relation.typeField : !['list', 'json', 'object'].includes(kind);
    return sortable || isSingle ? name : [];
  });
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
        ? `  ${propertyName(key)}: { unless: ${union(needs.keys)}; message: ${quote(`${needs.reason} ${needs.fix}`)} };\n`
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
