import { fullDescription, shortDescription } from '../shape/description.js';
import { flag, text } from './arguments.js';
import { defineTool } from './tool.js';

export const describe = defineTool({
  name: 'netbox_describe',
  description: "One type's fields, relations, filters and choices. Without object_type: every type.",
  arguments: { object_type: text(), detail: flag('Also suffixes, notes and long lists of choices') },
  whenTooLarge: 'Ask the operator to raise MAX_RESPONSE_KB.',
  async run({ object_type, detail }, { netbox, signal }) {
    if (object_type === undefined) return { object_types: netbox.objectTypes() };
    return (detail ? fullDescription : shortDescription)(await netbox.describe(object_type, { signal }));
  },
});
