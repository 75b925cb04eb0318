import type { CountedDiff } from '../../analysis/counted-diff.ts';
import type { DiffView } from '../diff-view.ts';
import { WithCode } from '../with-code.tsx';
import { Changes, Decision, statusOfChange } from './changes.tsx';
import type { DiffReportOptions } from './diff-report.ts';
import { htmlDocument } from './document.tsx';
import { Aside, Badge, type Chapter, fileName, Link, type Tone, whom } from './parts.tsx';
import { formatWeight, Panel, Summary } from './summary.tsx';
import { Listing } from './table.tsx';
import { tidied } from './tidied.ts';

export function diffHtml(
  untidyView: DiffView,
  { diff, note, ...untidy }: DiffReportOptions,
): string {
  const [view, options] = tidied([untidyView, untidy] as const);
  const { title = 'What a change to robots.txt does', names, date, notChecked = [] } = options;
  const summary = (
    <Summary
      title={title}
      subject={`From ${fileName(names[0])} to ${fileName(names[1])}`}
      date={date}
      note={note}
      tone={toneOf(diff, notChecked.length > 0)}
      verdict={[
        notChecked.length > 0 && 'Incomplete: not everything was checked. ',
        <WithCode text={view.headline} />,
      ]}
      remarks={[]}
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

function urlsChapter(
  { rows, count, weightColumn }: NonNullable<DiffReportOptions['changedUrls']>,
  site: string | undefined,
): Chapter | undefined {
  if (count === 0) return undefined;
  const agents = [...new Set(rows.flatMap((row) => row.agents))];
  const body = (
    <Listing
      noun="changes"
      columns={[
        'URL',
        'Change',
        'Before',
        'After',
        ...(weightColumn ? [{ numbers: weightColumn }] : []),
      ]}
      items={rows}
      total={count}
      cellsOf={({ url, allowed, was, now, weight = 0, columns = {}, ...row }) => [
        [
          <Link to={url} site={site} />,
          <Aside>
            {Object.entries(columns)
              .filter(([name, value]) => value && name !== weightColumn)
              .map(([name, value]) => `${name}: ${value}`)
              .join(' · ')}
          </Aside>,
        ],
        [<Badge of={statusOfChange(allowed)} />, <Aside>{whom(row.agents, [])}</Aside>],
        <Decision text={was} />,
        <Decision text={now} />,
        formatWeight(weight),
      ]}
      textsOf={({ url }) => [url]}
      factsOf={({ agents, allowed }) => ({ agents, states: { blocked: !allowed, allowed } })}
      states={{ blocked: 'Now blocked', allowed: 'Now allowed' }}
      agents={agents}
      firstAgent={agents.find((agent) => agent === 'Googlebot')}
    />
  );
  return {
    id: 'urls',
    title: 'Changed URLs',
    intro: weightColumn && 'The heaviest come first.',
    body,
  };
}
