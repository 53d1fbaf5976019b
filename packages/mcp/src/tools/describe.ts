import { compactDescription } from '../shape/description.js';
import { text } from './arguments.js';
import { defineTool } from './tool.js';

export const describe = defineTool({
  name: 'netbox_describe',
  description: "One type's fields, filters, choices and custom fields. Without object_type: every type, plugins' too.",
  arguments: { object_type: text() },
  whenTooLarge: 'Ask the operator to raise MAX_RESPONSE_KB.',
  async run({ object_type }, { netbox, signal }) {
    if (object_type === undefined) return { object_types: netbox.objectTypes() };
    return compactDescription(await netbox.describe(object_type, { signal }));
  },
});
