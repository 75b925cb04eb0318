import type { DocumentLine } from '../document.ts';

// Yandex comes before Bing because its strict reading has been observed, and Bing's is assumed.
export const ENGINES = ['Googlebot', 'YandexBot', 'bingbot'];
const MOST_TRIES = 200;
const FEWEST_TRIES = 2;
const WILDCARDS_SEARCHED = 200_000;

/** How many rules may be tried. A verdict costs more the more wildcards the file has. */
export function triesFor(lines: readonly DocumentLine[]): number {
  let wildcards = 1;
  for (const line of lines) {
    if ('value' in line)
      for (const character of line.value.text) if (character === '*') wildcards++;
  }
  return Math.max(FEWEST_TRIES, Math.min(MOST_TRIES, Math.floor(WILDCARDS_SEARCHED / wildcards)));
}
