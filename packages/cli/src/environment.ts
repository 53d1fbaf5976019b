import { existsSync, readFileSync, statSync } from 'node:fs';
import { parse } from 'dotenv';
import { NetBoxError } from 'netbox-ts/core/public';

/** The process's variables, over those of `.env` in the working directory. */
export function readEnvironment(): Record<string, string | undefined> {
  return { ...readDotenv('.env'), ...process.env };
}

function readDotenv(path: string): Record<string, string> {
  // A Python virtualenv is often a folder of this name.
  if (!existsSync(path) || !statSync(path).isFile()) return {};
  try {
    return parse(readFileSync(path, 'utf8'));
  } catch (error) {
    throw new NetBoxError('invalid_config', `Cannot read ${path}: ${(error as Error).message}`);
  }
}
