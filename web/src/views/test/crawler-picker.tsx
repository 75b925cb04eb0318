import { useState } from 'preact/hooks';
import { listed } from '../../../../src/common/words.ts';
import { MAIN_CRAWLERS } from '../../../../src/crawlers/main-crawlers.ts';
import { findCrawler, crawlers as known } from '../../../../src/crawlers/registry.ts';
import { declarationsIn } from '../../../../src/crawlers/user-agent.ts';
import { printable } from '../../../../src/report/safe-text.ts';
import { Button } from '../../controls.tsx';
import { nameOfAgent } from '../parts.tsx';
import type { ViewProps } from '../view.ts';
import { MAX_CRAWLERS } from './limits.ts';

export function CrawlerPicker({
  crawlers,
  setCrawlers,
}: Pick<ViewProps, 'crawlers' | 'setCrawlers'>) {
  const [typed, setTyped] = useState('');
  const [problem, setProblem] = useState('');
  const isMain = crawlers.join() === MAIN_CRAWLERS.join();

  function choose(names: readonly string[]) {
    setCrawlers(names);
    setProblem('');
  }

  function add(others: readonly string[]) {
    const [declared, ...rivals] = declarationsIn(typed);
    if (!declared) return setProblem('Type the name of a crawler, such as Googlebot-Image.');
    const { phrase } = declared;
    // Words alone, such as "Acme FooBot", are a name as typed.
    if (rivals.length > 0 && phrase !== typed.trim()) {
      const names = [declared, ...rivals].map(({ name }) => name).join(' or ');
      return setProblem(`That header could be ${printable(names)}. Type the name that you mean.`);
    }
    const name = findCrawler(phrase)?.name ?? phrase;
    if (others.some((other) => other.toLowerCase() === name.toLowerCase())) {
      return setProblem(`${printable(name)} is already chosen.`);
    }
    if (others.length >= MAX_CRAWLERS) {
      return setProblem(`The grid holds up to ${MAX_CRAWLERS} crawlers. Remove one first.`);
    }
    choose([...others, name]);
    setTyped('');
  }

  return (
    <details class="crawler-picker">
      <summary>
        <strong>Crawlers:</strong>{' '}
        {isMain ? `the ${crawlers.length} main ones` : listed(crawlers.map(nameOfAgent), 4)}{' '}
        <span class="change">Change</span>
      </summary>
      <div class="stack">
        <ul class="row plain-list">
          {crawlers.map((name) => (
            <li key={name}>
              <Button
                look="small"
                aria-label={`Remove ${nameOfAgent(name)}`}
                disabled={crawlers.length === 1}
                onClick={(event) => {
                  event.currentTarget.closest('details')?.querySelector('summary')?.focus();
                  choose(crawlers.filter((other) => other !== name));
                }}
              >
                {nameOfAgent(name)} <span aria-hidden="true">×</span>
              </Button>
            </li>
          ))}
        </ul>
        <form
          class="row"
          onSubmit={(event) => {
            event.preventDefault();
            add(crawlers);
          }}
        >
          <input
            class="input grow"
            list="known-crawlers"
            aria-label="Crawler name"
            placeholder="Pick a crawler, or type any name"
            autocomplete="off"
            value={typed}
            onInput={(event) => setTyped(event.currentTarget.value)}
          />
          <datalist id="known-crawlers">{OPTIONS}</datalist>
          <button type="submit" class="button">
            Add
          </button>
          <Button onClick={() => add([])}>Only this one</Button>
          <Button look="quiet" onClick={() => choose(MAIN_CRAWLERS)}>
            Reset
          </Button>
        </form>
        {problem && (
          <p class="notice warn" role="alert">
            {problem}
          </p>
        )}
      </div>
    </details>
  );
}

const OPTIONS = known.map(({ name, operator }) => (
  <option key={name} value={name}>
    {operator}
  </option>
));
