import { existsSync, readFileSync, statSync } from 'node:fs';
import { ADDRESS, CONNECTION } from '@netbox-ts/shared/settings/connection';
import { productNamedIn } from '@netbox-ts/shared/settings/product';
import { text } from '@netbox-ts/shared/settings/values';
import { parse } from 'dotenv';
import { NetBoxError } from 'netbox-ts/core/public';
import type { ProductKey } from 'netbox-ts/live';

const NOT_UTF8 =
  "It is in UTF-16, as Windows PowerShell's > writes it, or is not text. Save it as UTF-8, for instance with: (Get-Content .env) | Set-Content .env -Encoding utf8";

/** The process's variables, over those of `.env` in the working directory. */
export function readEnvironment(): Record<string, string | undefined> {
  return { ...readDotenv('.env'), ...process.env };
}

/** The product whose variables are set. It fails if those of two are. */
export function namedProduct(environment = readEnvironment()): ProductKey | undefined {
  return productNamedIn({ ...CONNECTION, address: { names: Object.values(ADDRESS).flat(), kind: text } }, [
    environment,
  ]);
}

function readDotenv(path: string): Record<string, string> {
  // A Python virtualenv is often a folder of this name.
  if (!existsSync(path) || !statSync(path).isFile()) return {};
  try {
    const written = readFileSync(path, 'utf8');
    // In UTF-16 every other byte of a name is zero, so no variable would be found.
    if (written.includes('\0')) throw new Error(NOT_UTF8);
    return parse(written);
  } catch (error) {
    throw new NetBoxError('invalid_config', `Cannot read ${path}: ${(error as Error).message}`);
  }
}
