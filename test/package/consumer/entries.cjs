// Loads every entry point in the way that the argument names, and uses the libraries that are bundled or load late.
const assert = require('node:assert/strict');

const load = process.argv[2] === 'import' ? (name) => import(name) : async (name) => require(name);

async function main() {
  const root = await load('netbox-ts');
  for (const entry of ['core', 'mcp', 'graphql-codegen'])
    assert.ok(Object.keys(await load(`netbox-ts/${entry}`)).length);
  for (const entry of ['live', ...process.argv.slice(3)]) {
    assert.equal((await load(`netbox-ts/${entry}`)).NetBoxError, root.NetBoxError);
  }

  const fetch = async () => Response.json({ detail: 'Invalid token' }, { status: 403 });
  const netbox = root.createClient({ url: 'http://localhost:1', token: 'x', schema: 'bundled', fetch });
  await assert.rejects(netbox.count('dcim.site'), { code: 'unauthorized' });
  await assert.rejects(netbox.graphql('{ site_list { nme } }'), { code: 'refused' });
  const busy = async () => new Response(null, { status: 503 });
  const retrying = root.createClient({ url: 'http://localhost:1', token: 'x', retries: 1, fetch: busy });
  await assert.rejects(retrying.status(), /tried 2 times/);
  assert.equal(root.filterSchema('dcim.site').safeParse({ id__in: [1] }).success, false);

  const nautobot = (await load('netbox-ts/nautobot')).createClient({ url: 'http://localhost:1', token: 'x', fetch });
  await assert.rejects(nautobot.count('dcim.location'), { code: 'unauthorized' });
  await assert.rejects(nautobot.count('dcim.site'), { code: 'refused' });

  const { generate } = await load('netbox-ts/codegen');
  await assert.rejects(generate({ from: 'absent', out: 'unused' }), root.NetBoxError);
  assert.equal((await generate({ from: '4.3', out: 'unused', check: true })).objectTypes.length, 126);
  console.log('ok');
}

main();
