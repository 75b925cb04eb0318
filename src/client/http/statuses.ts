export const REDIRECT_STATUSES: ReadonlySet<number> = new Set([301, 302, 303, 307, 308]);

/** Whether the server asks for fewer requests. */
export const isOverloaded = (status: number): boolean => status === 429 || status === 503;
