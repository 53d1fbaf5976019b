import { endpointAt, type Model, type TypeModel } from '@netbox-ts/catalog';
import { nearest } from '../base/nearest.js';
import { NetBoxError } from '../base/netbox-error.js';
import { show } from '../base/show.js';

const labelsByEndpoint = new WeakMap<object, Map<string, string>>();

export function typeIn(model: Model, name: unknown): TypeModel {
  const type = typeof name === 'string' ? model.type(name) : undefined;
  if (type) return type;
  const text = typeof name === 'string' ? name : '';
  const spellings = [...model.labels, ...model.aliases.keys()];
  // The model's name may be right and its app wrong.
  const near = [
    ...model.labels.filter((label) => label.endsWith(`.${text.split('.').at(-1)}`)),
    ...nearest(text, spellings, 8),
  ];
  const labels = [...new Set(near.map((spelling) => model.aliases.get(spelling) ?? spelling))].slice(0, 3);
  const reason = `${show(name)} is not among the object types of this client, which are from ${model.dialect.name} ${model.version}.`;
  const fix =
    labels.length > 0
      ? `The nearest: ${labels.join(', ')}.`
      : 'Give a label, such as dcim.device, ipam.ipaddress or virtualization.virtualmachine.';
  throw new NetBoxError('refused', 'The read was refused.', { issues: [{ key: 'objectType', reason, fix }] });
}

/** How the sentence ends that a key is unknown: with what the server would do, where it would not object. */
export function andUnnoticed({ model: { dialect } }: TypeModel, what = 'ignore it'): string {
  return dialect.ignoresUnknown ? `, and ${dialect.name} would ${what}.` : '.';
}

/** The type of the object that a URL of the API leads to. */
export function labelAt({ catalog }: Model, url: unknown): string | undefined {
  const labels =
    labelsByEndpoint.get(catalog) ??
    new Map(Object.entries(catalog.types).map(([label, { endpoint }]) => [endpoint, label]));
  labelsByEndpoint.set(catalog, labels);
  return labels.get(endpointAt(url) ?? '');
}
