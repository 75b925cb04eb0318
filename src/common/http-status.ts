/** Whether the server says that it cannot answer now, so that asking later may work. */
export const isPassingFailure = (status: number): boolean => status === 429 || status >= 500;
