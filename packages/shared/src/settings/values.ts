import { z } from 'zod';

// Each kind takes the typed value, or text as people write it. A message completes "NAME must be ...".

export const text = z.string('text').trim().min(1, 'text that is not blank');

export const yesOrNo = z.union([z.boolean(), z.string().trim().pipe(z.stringbool())], 'true or false');

export function whole(least: number, most = Number.MAX_SAFE_INTEGER): z.ZodType<number> {
  const range = most === Number.MAX_SAFE_INTEGER ? `of at least ${least}` : `from ${least} to ${most}`;
  const error = `a whole number ${range}`;
  const read = (value: unknown): unknown => (typeof value === 'string' && /^\s*\d+\s*$/.test(value) ? +value : value);
  return z.preprocess(read, z.int(error).min(least, error).max(most, error));
}

/** Beyond this a timer overflows. */
const MOST_SECONDS = 2_000_000;

export function seconds(least: number): z.ZodType<number> {
  const error = `a number of seconds from ${least} to ${MOST_SECONDS}`;
  const read = (value: unknown): unknown =>
    typeof value === 'string' ? Number(value.trim().replace(/(?<=.)s$/, '')) : value;
  return z.preprocess(read, z.number(error).min(least, error).max(MOST_SECONDS, error));
}

export function oneOf<const Word extends string>(
  words: readonly [Word, ...Word[]],
  synonyms: Readonly<Record<string, NoInfer<Word>>> = {},
): z.ZodType<Word> {
  const read = (value: unknown): unknown => {
    const word = String(value).trim().toLowerCase();
    return synonyms[word] ?? word;
  };
  return z.preprocess(read, z.enum(words, `one of ${[...words, ...Object.keys(synonyms)].join(', ')}`));
}

/** A JSON list, or values between commas; neither hosts nor origins can hold the characters that part them. */
function listOf(item: (written: string) => string | undefined, error: string): z.ZodType<readonly string[]> {
  const read = (value: unknown): unknown =>
    [value]
      .flat()
      .flatMap((part) =>
        String(part)
          .trim()
          .replace(/^\[(?![\da-f]*:)(.*)\]$/is, '$1')
          .split(/[\s,"']+/),
      )
      .filter(Boolean)
      .map(item);
  return z.preprocess(read, z.array(z.string(error)));
}

export const origins = listOf((written) => {
  if (written === '*') return written;
  if (!/^[\w+.-]+:\/\/[^/*]+\/?$/.test(written) || !URL.canParse(written)) return undefined;
  const { protocol, host } = new URL(written);
  return `${protocol}//${host}`;
}, 'a list of origins such as https://chat.example.com, or *');

export const hostNames = listOf(
  (written) =>
    /^[^/*]+$/.test(written) && URL.canParse(`http://${written}`) ? new URL(`http://${written}`).hostname : undefined,
  'a list of host names such as mcp.example.com',
);

export const address = text
  .transform((written) => written.replace(/^\[(.*)\]$/, '$1'))
  .refine((host) => /^[\w.-]+$/.test(host) || z.ipv6().safeParse(host).success, 'an address without scheme or port');

export const bearer = text
  .transform((written) => written.replace(/^bearer\s+/i, ''))
  .refine((token) => /^[!-~]+$/.test(token), 'ASCII text without spaces');
