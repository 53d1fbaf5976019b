/* Every choice between two ways to the same rows is made here, from counts that the engine has read. */

/** The rows that a whole read asks for in one request, unless the caller wants fewer. */
export const PAGE_SIZE = 1000;

/** A `WHERE` through a relation reads the far rows of this many near rows together. */
export const ROWS_JUDGED_AT_ONCE = 100_000;

/** Up to this many requests are sent without asking whether one read of all the rows would be cheaper. */
const FEW_REQUESTS = 2;
/** The rows that a merge holds among all its lists, unless that would make their pages tiny. */
const ROWS_IN_A_MERGE = 20_000;
const SMALLEST_PAGE = 100;

export function areFewRequests(requests: number): boolean {
  return requests <= FEW_REQUESTS;
}

/** Whether one read of all linked rows beats a request for each of the ids that they may name. */
export function isWholeReadCheaper(rows: number, requests: number): boolean {
  return Math.ceil(rows / PAGE_SIZE) < requests;
}

/** Whether reading the near rows' links beats sending the far ids. The near ids are sent back, in three requests a page. */
export function areLinksCheaper(nearRows: number, requests: number): boolean {
  return Math.ceil(nearRows / PAGE_SIZE) * 4 <= Math.ceil(requests);
}

/** Reading the near side first can pay off only where the far side takes more than a page. */
export function isFarSideLarge(farRows: number): boolean {
  return farRows > PAGE_SIZE;
}

export function isNearSideNarrow(nearRows: number, ofType: number): boolean {
  return nearRows * 2 < ofType;
}

/** So many far rows may be cheaper to read with their whole type than by naming each. */
export function areManyIds(wanted: number): boolean {
  return wanted >= 1500;
}

/** A far type of this size is read whole beside a long read, on the chance that its rows are named. */
export const SMALL_TYPE = 200;

/** So is a larger one, if it adds little to the read. */
export function isSmallBeside(farRows: number, nearRows: number): boolean {
  return farRows * 10 <= nearRows;
}

export function isMostOfType(wanted: number, ofType: number): boolean {
  return wanted >= (2 / 3) * ofType;
}

/** Up to this far into a list, a page is cheaper to find from the first ids of each part than from all ids. */
export function isNearStart(end: number): boolean {
  return end <= PAGE_SIZE;
}

/** Whether the first `end` ids of each part are few enough beside all the ids to be worth a round of their own. */
export function areLeadersFew(end: number, parts: number, ids: number): boolean {
  return end * parts * 2 <= ids;
}

export function pageSizeInMerge(pageSize: number, parts: number): number {
  return Math.min(pageSize, Math.max(Math.floor(ROWS_IN_A_MERGE / parts), SMALLEST_PAGE));
}
