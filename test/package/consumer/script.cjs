// Runs a script in the installed MCP server, loaded in the way that the argument names. The sandbox's thread starts
// from a file of its own, which only the built package can show to be there.
const { once } = require('node:events');
const { readFileSync } = require('node:fs');
const { createServer } = require('node:http');

const load = process.argv[2] === 'import' ? (name) => import(name) : async (name) => require(name);

function answerTo(path) {
  if (path.startsWith('/api/schema/')) return readFileSync(require.resolve('netbox-ts/schemas/4.3/openapi.json'));
  if (path.startsWith('/api/status/')) return JSON.stringify({ 'netbox-version': '4.3.3' });
  return JSON.stringify({ count: 0, next: null, results: [] });
}

async function main() {
  const netbox = createServer(({ url }, response) =>
    response.writeHead(200, { 'content-type': 'application/json' }).end(answerTo(url)),
  ).listen(0, '127.0.0.1');
  await once(netbox, 'listening');
  const { startMcpServer } = await load('netbox-ts/mcp');
  const url = `http://127.0.0.1:${netbox.address().port}`;
  const options = { url, token: 'unused', transport: 'http', port: 0, logLevel: 'error' };
  const server = await startMcpServer({ ...options, codeMode: true, codeTimeoutSeconds: 600 });

  const code = "return 'sites: ' + (await netbox.count('dcim.site'));";
  const answer = await fetch(server.url, {
    method: 'POST',
    headers: { 'content-type': 'application/json', accept: 'application/json, text/event-stream' },
    body: JSON.stringify({
      jsonrpc: '2.0',
      id: 1,
      method: 'tools/call',
      params: { name: 'netbox_run', arguments: { code } },
    }),
  });
  console.log(JSON.parse(/\{.*\}/.exec(await answer.text())[0]).result.content[0].text);
  await server.close();
  netbox.close().closeAllConnections();
}

main();
