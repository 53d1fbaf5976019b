import { createRequire } from 'node:module';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { build } from 'esbuild';
import { execa } from 'execa';
import { beforeAll, expect, it } from 'vitest';
import which from 'which';
import { startStub } from '../cli/stub-netbox.js';
import { closedAfterTest } from '../network/harness.js';
import { serve } from '../network/loopback.js';
import { forwardTo } from './company.js';
import type { Project } from './project.js';

const SITES = Array.from({ length: 250 }, (_, at) => ({ id: at + 1, name: `site-${at % 3}` }));
const OUTCOME = {
  retried: true,
  rows: 250,
  groups: 3,
  described: true,
  aborted: 'stopped',
  direct: 250,
  refused: ['refused', 'refused', 'invalid_config'],
  parsed: false,
};
const CHROMIUM_FLAGS = [
  ...['--headless', '--disable-gpu', '--no-first-run', '--no-proxy-server', '--disable-background-networking'],
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
  // Chromium does not start as root with its sandbox.
  ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
];

/** The installed package where there is no Node. */
export function webTests(project: () => Project, folder: () => string): void {
  let bundle: string;

  beforeAll(async () => {
    const entryPoints = [join(project().folder, 'web.mjs')];
    const built = await build({ entryPoints, bundle: true, platform: 'browser', globalName: 'web', write: false });
    bundle = built.outputFiles[0].text;
  });

  it("reads in Next.js's edge runtime", async () => {
    const { url } = closedAfterTest(await startStub(SITES));
    const { EdgeVM } = createRequire(join(project().folder, 'package.json'))('@edge-runtime/vm');
    const edge = new EdgeVM({ initialCode: bundle });
    expect(edge.evaluate('typeof AbortSignal.any')).toBe('undefined');
    expect(JSON.parse(await edge.evaluate(`web.reads('${url}').then(JSON.stringify)`))).toEqual(OUTCOME);
  });

  it('reads in Chromium, through a proxy below the path of its page', async ({ skip }) => {
    const names = ['google-chrome', 'chromium'];
    const chromium = names.map((name) => which.sync(name, { nothrow: true })).find(Boolean);
    skip(!chromium, `It needs ${names.join(' or ')} on the PATH.`);

    const toNetBox = forwardTo(closedAfterTest(await startStub(SITES)).url, '/netbox');
    const report = `web.reads('/netbox').catch(String).then((outcome) => fetch('/outcome', { method: 'POST', body: JSON.stringify(outcome) }))`;
    let tell: (outcome: Promise<string>) => void;
    const told = new Promise<string>((resolve) => {
      tell = resolve;
    });
    const { url } = closedAfterTest(
      await serve((request, response) => {
        if (request.url.startsWith('/netbox/')) return toNetBox(request, response);
        if (request.url === '/outcome') return tell(text(request));
        const [type, body] =
          request.url === '/page.js'
            ? ['javascript', `${bundle}${report}`]
            : ['html', '<script src="/page.js"></script>'];
        response.writeHead(200, { 'content-type': `text/${type}; charset=utf-8` }).end(body);
      }),
    );
    const browser = execa(chromium, [...CHROMIUM_FLAGS, `--user-data-dir=${folder()}`, `${url}/app/sites`]);
    try {
      expect(JSON.parse(await Promise.race([told, browser.then(() => '"Chromium ended"')]))).toEqual(OUTCOME);
    } finally {
      browser.kill();
      await browser.catch(() => {});
    }
  });
}
