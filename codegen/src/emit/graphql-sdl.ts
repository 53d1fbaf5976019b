import { quoteLines } from './text.js';

/** A field's arguments in an SDL without descriptions, where each field has one line. */
const ARGUMENTS = /(?<=^ {2}\w+)\(.*\)(?=: )/gm;

/** Nautobot repeats a list's hundreds of arguments wherever the list is nested, so each set is written once. */
export function emitPackedSdl(sdl: string): string {
  const indexes = new Map<string, number>();
  const packed = sdl.replace(ARGUMENTS, (args) => {
    if (!indexes.has(args)) indexes.set(args, indexes.size);
    return `(#${indexes.get(args)})`;
  });
  return `const args = ${quoteLines([...indexes.keys()].join('\n'))}.split('\\n');

export const sdl: string = ${quoteLines(packed)}.replace(/\\(#(\\d+)\\)/g, (whole, index) => args[index] ?? whole);
`;
}

export function withoutArguments(sdl: string): string {
  return sdl.replace(ARGUMENTS, '');
}
