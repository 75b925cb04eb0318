import { groupBy } from '../../../common/group-by.ts';
import { listed } from '../../../common/words.ts';
import { mayCrawl, type Shown } from '../../phrases.ts';

/** A crawler that is kept from the whole site, but for what the Allow lines in `exceptions` open. */
type ShutOut = Shown & { exceptions: readonly number[] };

const MAX_LINES_LISTED = 5;

function mayCrawlNothing({ verdict, exceptions }: ShutOut): string {
  const lines = listed(exceptions.map(String), MAX_LINES_LISTED);
  const allows = exceptions.length > 1 ? `lines ${lines} allow` : `line ${lines} allows`;
  return `${mayCrawl(verdict)} or any other page${lines && ` but what ${allows}`}`;
}

export const effectMessages = {
  'site-closed': ({ crawlers }: { crawlers: ShutOut[] }) => {
    const effects = [...groupBy(crawlers, mayCrawlNothing)].map(
      ([effect, alike]) => `${alike.map(({ verdict }) => verdict.crawler).join(' and ')} ${effect}`,
    );
    return `${effects.join(', and ')}, so the site will drop out of search.`;
  },
};
