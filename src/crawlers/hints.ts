import { purposes } from './crawler.ts';
import { findCrawler } from './registry.ts';
import { closestCrawler, editDistance } from './spelling.ts';

/** The known crawler that someone who typed `name` may have had in mind. */
function crawlerMeantBy(name: string, maxEdits = 2): string | undefined {
  const completed = findCrawler(`${name}bot`) ?? findCrawler(`${name}spider`);
  return (completed ?? closestCrawler(name, name.length >= 8 ? maxEdits : 1))?.name;
}

/** The refusal of `name` where only a known crawler will do. */
export function unknownCrawler(name: string): string {
  const meant = crawlerMeantBy(name);
  return `${name} is not a known crawler${meant ? `; did you mean ${meant}?` : '.'}`;
}

/** What to say of a name that is no purpose or known crawler, if it looks like a slip for one. */
export function agentHint(name: string, maxEdits?: number): string | undefined {
  const typed = name.toLowerCase().slice(0, 40);
  const meant =
    purposes.find((purpose) => editDistance(typed, purpose) <= (purpose.length > 3 ? 2 : 1)) ??
    crawlerMeantBy(name, maxEdits) ??
    purposes.find((purpose) => typed !== 'ai' && purpose.split('-').includes(typed));
  if (meant) return `did you mean ${meant}?`;
  if (/^ai\b/.test(typed)) return 'the AI purposes are ai-training, ai-search and ai-user.';
  return undefined;
}
