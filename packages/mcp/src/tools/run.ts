import { PRODUCT } from 'netbox-ts/live';
import { hostFor } from '../sandbox/host.js';
import { required, text } from './arguments.js';
import { defineTool } from './tool.js';

export const run = defineTool({
  name: 'netbox_run',
  description: `Run JavaScript, for what takes several reads or arithmetic. Await netbox.getAll(type, {filters, fields, include}), .count, .getOne, .groupBy(type, {filters, by, sum}), .utilization, .getRelated(type, id, related). ${PRODUCT.hints.scriptRows}`,
  arguments: { code: required(text('Body of an async function; return a small result')) },
  whenTooLarge: 'Return less: count, filter or sum in the script.',
  async run({ code }, call) {
    const json = await call.sandbox.run(code, hostFor(call), call.callerId, call.signal);
    if (json === undefined) call.note('The script returned nothing. End it with return; console.log is not shown.');
    return JSON.parse(json ?? 'null');
  },
});
