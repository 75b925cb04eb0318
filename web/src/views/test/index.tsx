import './test.css';
import { useMemo } from 'preact/hooks';
import { counted } from '../../../../src/common/words.ts';
import { printable } from '../../../../src/report/safe-text.ts';
import { Button } from '../../controls.tsx';
import { useJob } from '../../worker/use-job.ts';
import { Waiting } from '../parts.tsx';
import type { ViewProps } from '../view.ts';
import { CrawlerPicker } from './crawler-picker.tsx';
import { testedCrawlers } from './limits.ts';
import { useListChoices } from './list-choices.ts';
import { Results } from './results.tsx';
import { UrlInput } from './url-input.tsx';
import { worker } from './worker.ts';

const EXAMPLE_URLS = '/\n/admin/\n/search?q=shoes\n/blog/first-post\n/files/report.pdf\n';

export default function TestView(props: ViewProps) {
  const { draft, urls, crawlers, setUrls, replaceUrls, setCrawlers } = props;
  const [choices, setChoices] = useListChoices();
  const agents = useMemo(() => testedCrawlers(crawlers), [crawlers]);
  const { result, error, pending } = useJob(worker, 'testUrls', {
    file: draft.bytes,
    urls,
    agents,
    column: choices.column,
    site: choices.site ?? props.site,
  });

  function body() {
    if (urls.trim() === '') {
      return (
        <div class="empty">
          <h2>Which pages may be crawled?</h2>
          <p>
            Type or paste URLs above to see what each crawler does with them, and which line
            decides.
          </p>
          <Button onClick={() => setUrls(EXAMPLE_URLS)}>Try some example URLs</Button>
        </div>
      );
    }
    if (!result || (pending && result.grid.outcomes.length === 0)) return <Waiting error={error} />;
    const { grid, site, refusal, warnings, otherSite } = result;
    const chooseSite = (site: string) => setChoices({ ...choices, site });
    if (refusal) {
      return (
        <div class="notice warn stack" role="alert">
          <p>{printable(refusal.message)}</p>
          {refusal.columns && (
            <div class="row">
              {refusal.columns.map((column) => (
                <Button key={column} onClick={() => setChoices({ ...choices, column })}>
                  Use column {printable(column)}
                </Button>
              ))}
            </div>
          )}
        </div>
      );
    }
    if (grid.outcomes.length === 0) return <p class="empty">There are no URLs in this list yet.</p>;
    return (
      <>
        {warnings.map((warning) => (
          <p key={warning} class="notice warn">
            {printable(warning)}
          </p>
        ))}
        {otherSite && (
          <p class="notice warn">
            Not tested: {counted(otherSite[1], 'URL')} on {otherSite[0]}, which is another site.{' '}
            <Button look="small" onClick={() => chooseSite(otherSite[0])}>
              Switch to that site
            </Button>
          </p>
        )}
        <Results {...{ grid, site, pending }} onChooseSite={chooseSite} />
      </>
    );
  }

  return (
    <div class="stack test-view" aria-busy={pending}>
      <UrlInput urls={urls} onEdit={setUrls} onReplace={replaceUrls} />
      <CrawlerPicker crawlers={agents} setCrawlers={setCrawlers} />
      {body()}
    </div>
  );
}
