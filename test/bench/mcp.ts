// The MCP server's figures: `npm run bench:mcp -- [start] [checks] [tokens] [load] [siege]`.
// It uses the disposable NetBox in NETBOX_TEST_URL, else starts one. Only `load` and `siege` seed it or write to it.
import { startNetBox } from '../netbox/start.js';
import { chosenServer } from '../netbox/target.js';
import { measureChecks } from './mcp/checks.js';
import { measureLoad } from './mcp/load.js';
import { measureSiege } from './mcp/siege.js';
import { measureStart } from './mcp/start.js';
import { measureTokens } from './mcp/tokens.js';

const MEASURES = {
  start: measureStart,
  checks: measureChecks,
  tokens: measureTokens,
  load: measureLoad,
  siege: measureSiege,
};
const wanted = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(MEASURES);
if (!wanted.every((name) => name in MEASURES)) throw new Error(`Name any of ${Object.keys(MEASURES).join(', ')}.`);

const chosen = chosenServer(process.env, {});
const started =
  chosen || wanted.every((name) => name === 'start' || name === 'checks')
    ? undefined
    : await startNetBox({ log: console.error });
try {
  const figures = [];
  for (const name of wanted) figures.push(...(await MEASURES[name](chosen ?? started)));
  console.table(figures.map((figure) => ({ ...figure, met: figure.value <= (figure.atMost ?? Infinity) })));
} finally {
  await started?.stop();
}
