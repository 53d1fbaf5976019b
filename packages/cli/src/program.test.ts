import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { version } from '../../../package.json';
import { scratchFolders } from '../../../test/codegen/scratch.js';
import { writeSmallSnapshot } from '../../../test/codegen/small-schema.js';
import { reportFailure } from './failure.js';
import { createProgram } from './program.js';

const folder = scratchFolders();
const home = process.cwd();

beforeEach(() => {
  process.chdir(folder());
  for (const name of ['NETBOX_URL', 'NETBOX_TOKEN', 'NETBOX_VERIFY_SSL', 'NETBOX_CA_BUNDLE', 'NETBOX_TIMEOUT'])
    vi.stubEnv(name, undefined);
});

afterEach(() => {
  process.chdir(home);
  vi.unstubAllEnvs();
  vi.unstubAllGlobals();
});

async function run(...args) {
  const printed = { stdout: '', stderr: '' };
  const collect = (stream, end) => (text) => {
    printed[stream] += `${text instanceof Error ? text.stack : text}${end}`;
    return true;
  };
  vi.spyOn(process.stdout, 'write').mockImplementation(collect('stdout', ''));
  vi.spyOn(process.stderr, 'write').mockImplementation(collect('stderr', ''));
  vi.spyOn(console, 'log').mockImplementation(collect('stdout', '\n'));
  vi.spyOn(console, 'error').mockImplementation(collect('stderr', '\n'));
  const code = await createProgram()
    .parseAsync(args, { from: 'user' })
    .then(() => process.exitCode ?? 0, reportFailure);
  process.exitCode = undefined;
  vi.restoreAllMocks();
  return { code, ...printed };
}

const COMMANDS = createProgram().commands.map((command) => [[command.name()]]);

describe.each([[[]], ...COMMANDS])('netbox-ts %j', (command) => {
  it('has --help and --version', async () => {
    expect(await run(...command, '--version')).toEqual({ code: 0, stdout: `${version}\n`, stderr: '' });
    const { code, stdout } = await run(...command, '--help');
    expect(code).toBe(0);
    expect(stdout).toContain(`Usage: ${['netbox-ts', ...command].join(' ')} `);
    expect(stdout).toContain('Exit codes');
  });
});

it.each([
  [[], 'Usage'],
  [['genrate'], 'Did you mean generate?'],
  [['generate'], '--out'],
  [['generate', '--out', 'x'], 'Pass --url, or set NETBOX_URL'],
  [['generate', '--out', 'x', '--from', 'absent.json'], 'absent.json is not'],
  [['generate', '--out', 'x', '--from', '4.3', '--url', 'localhost'], 'cannot be used with'],
  [['pull', '--out', 'x', '--url', 'ftp://localhost'], 'must begin with https://'],
  [['pull', '--out', 'x', '--timeout', 'soon'], 'number of seconds'],
  [['pull', '--out', 'x', '--ca-bundle', 'absent.pem'], 'absent.pem'],
  [['diff', '4.3'], 'missing required argument'],
  [['get', 'dcim.site'], 'Pass --url, or set NETBOX_URL'],
  [['get', 'dcim.site', '--limit', '0'], 'at least 1'],
  [['get', 'dcim.site', '--format', '\x1b[2J'], "'\\u001b[2J' is invalid"],
  [['count', 'dcim.site', '--filters', '{OR: []}'], 'It is not JSON'],
  [['graphql', 'absent.graphql'], 'absent.graphql cannot be read'],
])('exits with 2 and no stack trace for %j', async (args, cause) => {
  const { code, stdout, stderr } = await run(...args);
  expect([code, stderr]).toEqual([2, expect.stringContaining(cause)]);
  expect(stdout + stderr).not.toMatch(/\n\s+at /);
});

it('exits with 1 while the output is stale', async () => {
  const args = ['generate', '--from', await writeSmallSnapshot(folder()), '--out', 'netbox'];
  expect(await run(...args, '--check')).toMatchObject({ code: 1, stdout: expect.stringContaining('is stale') });
  expect(await run(...args)).toMatchObject({ code: 0, stdout: 'Wrote netbox: 2 object types of NetBox 4.3.3.\n' });
  expect(await run(...args, '--check')).toMatchObject({ code: 0, stdout: expect.stringContaining('up to date') });
});

it('exits with 1 when two schemas differ, and prints JSON alone', async () => {
  const { code, stdout } = await run('diff', '4.4', '4.5', '--json');
  expect([code, JSON.parse(stdout).ignoredFilters['users.user']]).toEqual([1, expect.arrayContaining(['is_staff'])]);
  expect((await run('diff', '4.4', '4.4')).code).toBe(0);
});

describe('settings', () => {
  async function firstRequest(dotenv, ...args) {
    writeFileSync(join(process.cwd(), '.env'), dotenv);
    const requests = [];
    vi.stubGlobal('fetch', async (input, init) => {
      requests.push(new Request(input, init));
      return Response.json({ detail: 'Invalid token' }, { status: 403 });
    });
    const result = await run('pull', '--out', 'x', ...args);
    return { ...result, sent: [requests[0]?.url, requests[0]?.headers.get('authorization')] };
  }

  it.each([
    'NETBOX_URL=http://localhost:1\nNETBOX_TOKEN=0123456789',
    '\ufeffNETBOX_URL=http://localhost:1/api/\r\nNETBOX_TOKEN=0123456789\r\n',
    'export NETBOX_URL="localhost:1" # staging\nexport NETBOX_TOKEN=\'Token 0123456789\'\n',
    'NETBOX_URL = http://localhost:1\nNETBOX_TOKEN="0123456789\\n"\nNETBOX_VERIFY_SSL=True\nNETBOX_TIMEOUT=\n',
  ])('are read from a .env of %j', async (dotenv) => {
    const { code, sent, stderr } = await firstRequest(dotenv);
    expect(sent).toEqual(['http://localhost:1/api/status/', 'Token 0123456789']);
    expect([code, stderr]).toEqual([3, expect.not.stringContaining('0123456789')]);
  });

  it("send the token in .env to that file's NetBox alone", async () => {
    const { sent } = await firstRequest('NETBOX_URL=localhost:1\nNETBOX_TOKEN=0123456789', '--url', 'localhost:2');
    expect(sent).toEqual(['http://localhost:2/api/status/', null]);
  });

  it('name a value that is neither yes nor no', async () => {
    const { code, stderr } = await firstRequest('NETBOX_URL=localhost:1\nNETBOX_VERIFY_SSL=maybe');
    expect([code, stderr]).toEqual([2, expect.stringContaining('NETBOX_VERIFY_SSL')]);
  });
});
