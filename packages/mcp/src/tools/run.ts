import type { Product } from 'netbox-ts/live';
import { hostFor } from '../sandbox/host.js';
import { required, text } from './arguments.js';
import { defineTool, type Tool } from './tool.js';

export function run(product: Product): Tool {
  return defineTool(product, {
    name: 'run',
    description: `Run JavaScript, for what takes several reads or arithmetic. Await ${product.key}.getAll(type, {filters, fields, include}), .count, .getOne, .groupBy(type, {filters, by, sum}), .utilization, .getRelated(type, id, related). ${product.hints.scriptRows}`,
    arguments: { code: required(text('Body of an async function; return a small result')) },
    whenTooLarge: 'Return less: count, filter or sum in the script.',
    async run({ code }, call) {
      const json = await call.sandbox.run(code, hostFor(call), call.callerId, call.signal);
      if (json === undefined) call.note('The script returned nothing. End it with return; console.log is not shown.');
      return JSON.parse(json ?? 'null');
    },
  });
}
