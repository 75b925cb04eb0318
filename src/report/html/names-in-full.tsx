import { listed } from '../../common/words.ts';
import { crawlers, findCrawler } from '../../crawlers/registry.ts';

interface Audience {
  /** In few words, such as "Googlebot and 8 more". */
  readonly audience: string | undefined;
  readonly agents: readonly string[] | undefined;
}

/** Spells out, once each, the audiences whose words leave names out. */
export function NamesInFull({ of }: { of: readonly Audience[] }) {
  const entries = new Map<string, string>();
  for (const { audience = '', agents = [] } of of) {
    const names = agents.filter((name) => name !== '*');
    if (!names.every((name) => audience.includes(name))) entries.set(inFull(names), audience);
  }
  if (entries.size === 0) return null;
  return (
    <details class="names">
      <summary>The crawlers' names in full</summary>
      {[...entries].map(([names, audience]) => (
        <p class="aside">
          <strong>{audience}:</strong> {names}.
        </p>
      ))}
    </details>
  );
}

/** Hundreds of names say less than the few that are missing. */
function inFull(names: readonly string[]): string {
  const included = new Set(names);
  const others = crawlers.map(({ name }) => name).filter((name) => !included.has(name));
  if (others.length >= names.length) return listed(names);
  const unknown = names.filter((name) => !findCrawler(name));
  const start = unknown.length > 0 ? `${listed(unknown)} and every` : 'every';
  return `${start} crawler that robotskit knows${others.length > 0 ? `, except ${listed(others)}` : ''}`;
}
