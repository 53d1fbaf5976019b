/** As a POSIX shell needs it. */
export function quoted(text: string): string {
  return /^[\p{L}\p{N}_.,:/@+=…-]+$/u.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}
