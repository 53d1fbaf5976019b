import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';

/** Call it at the top of a test file. It gives a function that makes empty folders, all removed after the file. */
export function scratchFolders(): () => string {
  const parent = mkdtempSync(join(tmpdir(), 'netbox-ts-'));
  afterAll(() => rmSync(parent, { recursive: true, force: true }));
  return () => mkdtempSync(join(parent, 'case-'));
}

/** The text of each file in a folder, by name. */
export function contentsOf(folder: string): Record<string, string> {
  return Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'utf8')]));
}

export function sourcesIn(folder: string): string[] {
  return readdirSync(folder).flatMap((name) => (name.endsWith('.ts') ? join(folder, name) : []));
}
