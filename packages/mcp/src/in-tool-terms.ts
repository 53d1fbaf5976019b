/** In order: advice that a model cannot follow goes or changes, then the client's names become the tools'. */
const REWORDINGS: readonly (readonly [RegExp, string])[] = [
  [/, or raise (?:the limit|timeout|max[A-Z])[^.\n]*/g, ''],
  [/, or pass operationName[^.\n]*/g, ''],
  [/, and set `max[A-Z][^.\n]*/g, ''],
  [/, and the partial data in this error's `data`/g, ''],
  [/ \(maxUrlBytes\)/g, ''],
  [/, or use getAll or iterate[^.\n]*/g, ' in each call'],
  [/ Go on from nextOffset[^.\n]*\./g, ''],
  [/Read it as the root list of `iterateGraphql`, or page/g, 'Page'],
  [/a whole root list with `iterateGraphql`/g, 'the list with netbox_get_objects'],
  [/pass its certificate as ca\b/g, 'the operator sets NETBOX_CA_BUNDLE'],
  [/`?\b(?:getObjects|getAll|getOne|iterateGraphql)\b`?/g, 'netbox_get_objects'],
  [/\bgetById\b/g, 'netbox_get_object_by_id'],
  [/\bgetRelated\b/g, 'netbox_get_related'],
  [/^- objectType(s?):/gm, '- object_type$1:'],
];

/** The client's error or warning, whose fix is written for a programmer, as one for a caller of the tools. */
export function inToolTerms(text: string): string {
  return REWORDINGS.reduce((worded, [pattern, wording]) => worded.replace(pattern, wording), text);
}

/** An answer's `warnings`, each once; nothing if there are none. */
export function warningsOf(warnings: readonly string[]): { warnings?: string[] } {
  return warnings.length > 0 ? { warnings: [...new Set(warnings)].map(inToolTerms) } : {};
}
