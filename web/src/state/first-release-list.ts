import { findTableLayout } from '../../../src/urls/layout.ts';
import { UrlListError } from '../../../src/urls/list-error.ts';

const SAMPLE_LINES = 200;

function layoutOf(lines: string[]): 'table' | 'plain' | 'doubtful' {
  try {
    return findTableLayout(lines) ? 'table' : 'plain';
  } catch (error) {
    if (error instanceof UrlListError) return 'doubtful';
    throw error;
  }
}

/**
 * The first release tested lines such as `/a,12,3` as whole URLs, where the page now asks whether
 * the figures are columns. Adding a header makes an old link show what its sender saw.
 */
export function listOfFirstRelease(urls: string): string {
  const lines = urls.split(/\r\n?|\n/, SAMPLE_LINES);
  const withoutFigures = lines.map((line) => line.replace(/,(?=\s*[-+]?\d)/g, ',x'));
  const isNewDoubt = layoutOf(lines) === 'doubtful' && layoutOf(withoutFigures) === 'plain';
  return isNewDoubt ? `URL\n${urls}` : urls;
}
