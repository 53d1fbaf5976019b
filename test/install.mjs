// Installs the dependencies of a fresh clone. It is plain JavaScript because nothing can run TypeScript yet.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';

// Without scripts, since `prepare` builds the whole package, which neither the tour nor the tests need.
if (!existsSync('node_modules/.package-lock.json')) execSync('npm ci --ignore-scripts', { stdio: 'inherit' });
