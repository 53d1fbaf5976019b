import { fileURLToPath } from 'node:url';
import { execa } from 'execa';

const local = (path: string): string => fileURLToPath(new URL(`../../${path}`, import.meta.url));

/** Runs `netbox-ts` from its sources, with none of the developer's own NetBox settings. */
export function cli(args: string[], cwd: string, env: Record<string, string> = {}) {
  return execa(
    local('node_modules/.bin/tsx'),
    ['--tsconfig', local('tsconfig.json'), local('packages/cli/src/main.ts'), ...args],
    {
      cwd,
      env: { PATH: process.env.PATH, ...env },
      extendEnv: false,
      reject: false,
    },
  );
}
