import { type FilterRule, isSubstring, type Model } from '@netbox-ts/catalog';
import { quote, union } from './text.js';

/** Names each distinct value type once: a plain alias costs the type checker less than a generic one. */
export class FilterValues {
  readonly #names = new Map<string, string>();

  constructor(private readonly model: Model) {}

  of(rule: FilterRule): string {
    const [stem, item] = this.#item(rule);
    const one = rule.takesNull ? `${item} | 'null'` : item;
    if (rule.list === 'one') return one;
    // `string | 'null'` is just `string`, so the tuple is what tells the client's types that 'null' works.
    const marker = rule.takesNull && item.startsWith('string') ? " | readonly ['null']" : '';
    return this.#alias(`OneOrMany${stem}${rule.takesNull ? 'OrNull' : ''}`, `${one} | readonly (${one})[]${marker}`);
  }

  custom(): string {
    return this.#alias('CustomValue', 'string | number | boolean | readonly (string | number)[]');
  }

  declarations(): string {
    return [...this.#names].map(([type, name]) => `type ${name} = ${type};\n`).join('');
  }

  #item({ kind, base, choices, closedChoices, lookup, target }: FilterRule): [stem: string, type: string] {
    if (kind === 'boolean') return ['Boolean', 'boolean'];
    if (kind === 'integer' || kind === 'decimal' || kind === 'id') return ['Number', 'number'];
    if (kind === 'reference' && this.model.dialect.name === 'Nautobot') {
      // It takes a UUID, or else a name, which can be a number such as a VLAN's vid.
      const key = target && this.model.type(target.type)?.fields.get(target.by);
      if (key?.kind !== 'text' || target?.by === 'id') return ['Key', 'string | number'];
    }
    if (kind === 'datetime') return ['Instant', 'Date | string'];
    if (kind === 'contentType') return ['Label', this.#contentType()];
    if (kind === 'contentTypeId') return ['LabelOrId', `${this.#contentType()} | number`];
    if (kind !== 'choice' || !choices?.length || (closedChoices && (isSubstring(lookup) || lookup.endsWith('ie'))))
      return ['Text', 'string'];
    const name = this.#alias(`Choice${pascalCase(base)}`, union(choices));
    return [name, name];
  }

  #contentType(): string {
    const others = this.model.catalog.otherLabels?.map(quote) ?? [`\`\${string}.\${string}\``];
    return this.#alias(
      'ContentType',
      ["keyof Schema['types']", "keyof Schema['aliases']", 'PluginLabel', ...others].join(' | '),
    );
  }

  #alias(stem: string, type: string): string {
    const known = this.#names.get(type);
    if (known) return known;
    const taken = new Set(this.#names.values());
    let name = stem;
    for (let number = 2; taken.has(name); number++) name = `${stem}${number}`;
    this.#names.set(type, name);
    return name;
  }
}

export function pascalCase(name: string): string {
  return name.replace(/(?:^[^a-z\d]*|[^a-z\d]+)([a-z\d]?)/gi, (_, first: string) => first.toUpperCase());
}
