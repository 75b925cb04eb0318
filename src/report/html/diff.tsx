import type { CountedDiff } from '../../analysis/counted-diff.ts';
import type { ChangedUrls, UrlChange } from '../../check/changed-urls.ts';
import { listed } from '../../common/words.ts';
import { gapsOfDiff } from '../diff-gaps.ts';
import { formatWeight, trafficSentences } from '../diff-traffic.ts';
import type { DiffView } from '../diff-view.ts';
import { describeRule } from '../diff-words.ts';
import { WithCode } from '../with-code.tsx';
import { Changes, Decision, statusOfChange } from './changes.tsx';
import type { DiffReportOptions } from './diff-report.ts';
import { htmlDocument } from './document.tsx';
import { NamesInFull } from './names-in-full.tsx';
import { Aside, Badge, type Chapter, fileName, Link, type Tone } from './parts.tsx';
import { Panel, Summary } from './summary.tsx';
import { Listing, MAX_ROWS } from './table.tsx';
import { tidied } from './tidied.ts';

export function diffHtml(
  untidyView: DiffView,
  { diff, note, faults, changedUrls, ...untidy }: DiffReportOptions,
): string {
  const [view, options] = tidied([untidyView, untidy] as const);
  const { title = 'What a change to robots.txt does', names, date } = options;
  const notChecked = tidied(gapsOfDiff(diff, faults));
  const headline =
    notChecked.length > 0 && diff.outcome === 'same'
      ? 'No change was found in the rest.'
      : view.headline;
  // Where the headline leads with traffic, that sentence is the verdict and the rest is its detail.
  const lead = trafficSentences(diff).find((sentence) => headline.startsWith(sentence)) ?? headline;
  const rest = headline.slice(lead.length).trim();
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
      {view.caveats.length > 0 && (
        <Panel title="Bear in mind">
          <ul class="points">
            {view.caveats.map((caveat) => (
              <li>
                <WithCode text={caveat} />
              </li>
            ))}
          </ul>
        </Panel>
      )}
    </Summary>
  );
  const hasChanges = view.sections.length + view.records.length > 0;
  const chapters = [
    hasChanges && {
      id: 'changes',
      title: 'What changes',
      body: <Changes view={{ ...view, caveats: [] }} diff={diff} site={siteOf(diff)} />,
    },
    changedUrls && urlsChapter(changedUrls, diff),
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

const Change = ({ agents, before, after }: UrlChange) => (
  <div class="verdict">
    <Badge of={statusOfChange(after.allowed)} /> <strong>{listed(agents, NAMES_IN_ROW)}</strong>
    <Aside>
      Before: <Decision text={describeRule(before)} />. After:{' '}
      <Decision text={describeRule(after)} />.
    </Aside>
  </div>
);

/** As many of the heaviest URLs as a table lists, each with its list's other columns in words. */
function heaviestRows(urls: ChangedUrls) {
  const rows = [];
  for (const { url, weight, cells, changes, rowsAddedUp = 1 } of urls) {
    if (rows.length === MAX_ROWS) break;
    const columns = urls.columns.flatMap((name, index) => {
      const isWeight = index === 0 && weight !== undefined;
      return isWeight || (cells[index] ?? '') === '' ? [] : `${name}: ${cells[index]}`;
    });
    if (rowsAddedUp > 1) columns.push(`${rowsAddedUp} rows added up`);
    rows.push({ url, weight, changes, columns });
  }
  return tidied(rows);
}

function urlsChapter(urls: ChangedUrls, diff: CountedDiff): Chapter | undefined {
  const count = diff.urls?.changed;
  if (!count) return undefined;
  const [site, weightColumn] = [siteOf(diff), tidied(diff.weights?.[0]?.column)];
  const items = heaviestRows(urls);
  const allChanges = items.flatMap(({ changes }) => changes);
  const agents = agentsOf(allChanges);
  const body = (
    <>
      <Listing
        noun="URLs"
        columns={['URL', 'Change', ...(weightColumn ? [{ numbers: weightColumn }] : [])]}
        items={items}
        total={count}
        cellsOf={({ url, changes, weight = 0, columns }) => [
          [<Link to={url} site={site} />, <Aside>{columns.join(' · ')}</Aside>],
          changes.map((change) => <Change {...change} />),
          formatWeight(weight),
        ]}
        textsOf={({ url }) => [url]}
        factsOf={({ changes }) => ({
          agents: agentsOf(changes),
          states: {
            blocked: agentsOf(changes.filter(({ after }) => !after.allowed)),
            allowed: agentsOf(changes.filter(({ after }) => after.allowed)),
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
