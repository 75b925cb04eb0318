export { UrlListError } from '../urls/list-error.ts';
export type { ListedUrl, ListTable } from '../urls/row-reader.ts';
export { type CheckOptions, checkUrls } from './check-urls.ts';
export { fromResponse, type StoredResponse } from './from-response.ts';
export { MixedSitesError } from './one-site.ts';
export { type ReadUrlsOptions, readUrls } from './read-urls.ts';
export type { FileState, FileVerdict, RobotsFile } from './robots-file.ts';
export type { CheckRow, Unjudged } from './rows.ts';
export { type Summary, type SummaryRow, summarize } from './summary.ts';
