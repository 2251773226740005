const STATUSES_WITH_A_MESSAGE = [400, 401, 403, 404, 422, 429, 500, 502];

/** The key of the message for a failure that has none of its own. */
export function statusMessageKey(status: number): string {
  return `errors.status.${STATUSES_WITH_A_MESSAGE.includes(status) ? status : 'other'}`;
}
