import { readFile } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { refuse } from '@netbox-ts/shared/refuse';
import { helpOf } from '../help.js';
import type { Streams } from '../output/streams.js';

/** A GraphQL document from an argument, from the file that the argument names, or from standard input. */
export async function readDocument(source: string | undefined, stdin: Streams['stdin']): Promise<string> {
  // Every document has a brace, and hardly any file name does.
  if (source?.includes('{')) return source;
  if (source === undefined && stdin.isTTY)
    refuse('document', 'None was given.', `Give ${helpOf().examples.graphql}, a file's name, or - for standard input.`);
  if (source === undefined || source === '-') return decode(await buffer(stdin));
  const bytes = await readFile(source).catch(({ code }: NodeJS.ErrnoException) =>
    refuse('document', `The file ${source} cannot be read (${code}).`, 'Give a file, or a document in single quotes.'),
  );
  return decode(bytes);
}

/** Windows PowerShell saves UTF-16, with a byte order mark. The decoder removes any such mark. */
function decode(bytes: Buffer): string {
  if (bytes.length === 0) refuse('document', 'It is empty.', `Give a query such as ${helpOf().examples.graphql}.`);
  const encoding = { fffe: 'utf-16le', feff: 'utf-16be' }[bytes.toString('hex', 0, 2)] ?? 'utf-8';
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    // A guess at the encoding could change a value in a filter, which would then match nothing.
    return refuse('document', `It is not ${encoding.toUpperCase()} text.`, 'Save it as UTF-8.');
  }
}
