import type { CodegenResult } from 'netbox-ts/codegen';
import { printable } from './output/text.js';

export function printWarnings(warnings: readonly string[]): void {
  for (const warning of warnings) console.error(`warning: ${printable(warning)}`);
}

export function printWritten(out: string, { netboxVersion, objectTypes, changed }: CodegenResult): void {
  const outcome = changed.length > 0 ? `Wrote ${out}` : `${out} is up to date`;
  console.log(`${outcome}: ${objectTypes.length} object types of NetBox ${netboxVersion}.`);
}
