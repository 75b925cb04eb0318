import type { CountedDiff } from '../../analysis/counted-diff.ts';
import { listed } from '../../common/words.ts';
import { formatWeight, trafficSentences } from '../diff-traffic.ts';
import type { DiffView } from '../diff-view.ts';
import { WithCode } from '../with-code.tsx';
import { Changes, Decision, statusOfChange } from './changes.tsx';
import type { DiffReportOptions, UrlChange } from './diff-report.ts';
import { htmlDocument } from './document.tsx';
import { NamesInFull } from './names-in-full.tsx';
import { Aside, Badge, type Chapter, fileName, Link, type Tone } from './parts.tsx';
import { Panel, Summary } from './summary.tsx';
import { Listing } from './table.tsx';
import { tidied } from './tidied.ts';

export function diffHtml(
  untidyView: DiffView,
  { diff, note, ...untidy }: DiffReportOptions,
): string {
  const [view, options] = tidied([untidyView, untidy] as const);
  const { title = 'What a change to robots.txt does', names, date, notChecked = [] } = options;
  // Where the headline leads with traffic, that sentence is the verdict and the rest is its detail.
  const lead =
    trafficSentences(diff).find((sentence) => view.headline.startsWith(sentence)) ?? view.headline;
  const rest = view.headline.slice(lead.length).trim();
  const summary = (
    <Summary
      title={title}
      subject={`From ${fileName(names[0])} to ${fileName(names[1])}`}
      date={date}
      note={note}
      tone={toneOf(diff, notChecked.length > 0)}
      verdict={[
        notChecked.length > 0 && 'Incomplete: not everything was checked. ',
        <WithCode text={lead} />,
      ]}
      remarks={[rest && <WithCode text={rest} />]}
    >
      {notChecked.length > 0 && (
        <Panel title="Not checked">
          <ul class="points">
            {notChecked.map((message) => (
              <li>{message}</li>
            ))}
          </ul>
        </Panel>
      )}
    </Summary>
  );
  const hasChanges = view.sections.length + view.records.length + view.caveats.length > 0;
  const chapters = [
    hasChanges && {
      id: 'changes',
      title: 'What changes',
      body: <Changes view={view} column={diff.weights?.[0]?.column} site={siteOf(diff)} />,
    },
    options.changedUrls && urlsChapter(options.changedUrls, siteOf(diff)),
  ];
  return htmlDocument({ title, summary, chapters: chapters.flatMap((chapter) => chapter || []) });
}

/** The origin of the listed URLs, which are all of one site. */
function siteOf({ changes }: CountedDiff): string | undefined {
  const url = changes.find(({ firstUrl }) => firstUrl)?.firstUrl;
  return url && URL.parse(url)?.origin;
}

/** Red is for known URLs that the first crawler, as a rule Googlebot, loses. */
function toneOf({ outcome, crawlers }: CountedDiff, hasGaps: boolean): Tone {
  if (crawlers?.[0]?.nowBlocked.urls) return 'bad';
  return outcome === 'same' && !hasGaps ? 'good' : 'warn';
}

const NAMES_IN_ROW = 2;

const agentsOf = (changes: readonly UrlChange[]) => [
  ...new Set(changes.flatMap(({ agents }) => agents)),
];

const Change = ({ agents, allowed, was, now }: UrlChange) => (
  <div class="verdict">
    <Badge of={statusOfChange(allowed)} /> <strong>{listed(agents, NAMES_IN_ROW)}</strong>
    <Aside>
      Before: <Decision text={was} />. After: <Decision text={now} />.
    </Aside>
  </div>
);

function urlsChapter(
  { rows, count, weightColumn }: NonNullable<DiffReportOptions['changedUrls']>,
  site: string | undefined,
): Chapter | undefined {
  if (count === 0) return undefined;
  const items = rows.map((row) => ({ ...row, changes: [row, ...(row.otherChanges ?? [])] }));
  const allChanges = items.flatMap(({ changes }) => changes);
  const agents = agentsOf(allChanges);
  const body = (
    <>
      <Listing
        noun="URLs"
        columns={['URL', 'Change', ...(weightColumn ? [{ numbers: weightColumn }] : [])]}
        items={items}
        total={count}
        cellsOf={({ url, changes, weight = 0, columns = {} }) => [
          [
            <Link to={url} site={site} />,
            <Aside>
              {Object.entries(columns)
                .filter(([, value]) => value)
                .map(([name, value]) => `${name}: ${value}`)
                .join(' · ')}
            </Aside>,
          ],
          changes.map((change) => <Change {...change} />),
          formatWeight(weight),
        ]}
        textsOf={({ url }) => [url]}
        factsOf={({ changes }) => ({
          agents: agentsOf(changes),
          states: {
            blocked: agentsOf(changes.filter(({ allowed }) => !allowed)),
            allowed: agentsOf(changes.filter(({ allowed }) => allowed)),
          },
        })}
        states={{ blocked: 'Now blocked', allowed: 'Now allowed' }}
        agents={agents}
        firstAgent={agents.find((agent) => agent === 'Googlebot')}
      />
      <NamesInFull
        of={allChanges.map(({ agents }) => ({ agents, audience: listed(agents, NAMES_IN_ROW) }))}
      />
    </>
  );
  return {
    id: 'urls',
    title: 'Changed URLs',
    intro: weightColumn && 'The heaviest come first.',
    body,
  };
}
