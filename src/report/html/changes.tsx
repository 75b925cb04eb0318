// A diff's view, for the report of a diff and for the draft's chapter in an audit.
import type { CountedDiff } from '../../analysis/counted-diff.ts';
import { counted } from '../../common/words.ts';
import { describeWeight, type TrafficSection } from '../diff-traffic.ts';
import type { ChangeLine, ChangeSection, DiffView } from '../diff-view.ts';
import { WithCode } from '../with-code.tsx';
import { withLetters } from '../with-letters.ts';
import { NamesInFull } from './names-in-full.tsx';
import { Aside, Badge, Links, type Status } from './parts.tsx';
import { FoldedTable } from './table.tsx';
import { tidied } from './tidied.ts';

export const statusOfChange = (allowed: boolean): Status =>
  allowed ? ['good', 'Now allowed'] : ['bad', 'Now blocked'];

/** A deciding line as `describeDecision` words it. */
export const Decision = ({ text }: { text: string }) =>
  text.startsWith('line ') ? <code>{text}</code> : <span class="aside">{text}</span>;

interface Context {
  /** The origin to leave out of addresses. */
  readonly site?: string | undefined;
  readonly diff: Pick<CountedDiff, 'urls' | 'weights' | 'unjudgedRows'>;
}

export function Changes({ view, ...context }: { view: DiffView } & Context) {
  const { yourUrls, traffic, sections, records, caveats } = view;
  return (
    <>
      {traffic.length > 0 && (
        <>
          <h3>The effect on the site's URLs</h3>
          <p class="intro">Out of {yourUrls}.</p>
          {traffic.map((section) => (
            <Effects {...section} {...context} />
          ))}
        </>
      )}
      {sections.length > 0 && (
        <>
          <h3>Every change to the rules</h3>
          <p class="intro">These hold for any URL, including those that do not exist yet.</p>
          {sections.map((section) => (
            <RuleChanges {...section} {...context} />
          ))}
        </>
      )}
      {records.length > 0 && (
        <>
          <h3>Other changes</h3>
          <div class="card">
            <FoldedTable
              noun="change"
              label="Other changes"
              columns={['Line', 'Change', 'For']}
              rows={records.map(({ key, change, audience = 'All crawlers' }) => ({
                cells: [<code>{key}</code>, change, audience],
              }))}
            />
          </div>
        </>
      )}
      <NamesInFull of={[...traffic, ...sections, ...records]} />
      {caveats.map((caveat) => (
        <p class="aside">
          <WithCode text={caveat} />
        </p>
      ))}
    </>
  );
}

function KnownUrls({ count, diff, site }: Pick<ChangeLine, 'count'> & Context) {
  if (!diff.urls?.checked) return <span class="aside">Not checked</span>;
  if (!count?.urls)
    return <span class="aside">{diff.unjudgedRows ? 'None of those judged' : 'None'}</span>;
  const weighing = diff.weights?.[0];
  // A column with no figures must not read as no traffic lost.
  const column = weighing && weighing.total > 0 && tidied(weighing.column);
  const weight =
    column && count.weight !== undefined && ` with ${describeWeight(count.weight, column)}`;
  return (
    <>
      {counted(count.urls, 'URL')}
      {weight}
      <Aside>
        such as <Links to={count.topUrls.slice(0, 1)} site={site} />
      </Aside>
    </>
  );
}

function Effects({ audience, effects, site }: TrafficSection & Context) {
  return (
    <div class="card block">
      <h4>For {audience}</h4>
      {effects.length === 0 && <Aside>None of these URLs changes.</Aside>}
      {effects.map(({ allowed, amount, rules, rest }) => (
        <>
          <p>
            <Badge of={statusOfChange(allowed)} /> <strong>{amount}</strong>
          </p>
          <FoldedTable
            noun="rule"
            label={allowed ? 'Rules that no longer block' : 'Rules that now block'}
            columns={[allowed ? 'Was blocked by' : 'Blocked by', 'How much', 'Such as']}
            rows={rules.map(({ rule, line, amount, topUrls }) => ({
              cells: [
                <code>
                  line {line}: {rule}
                </code>,
                amount,
                <Links to={topUrls} site={site} />,
              ],
            }))}
          />
          <Aside>{rest}</Aside>
        </>
      ))}
    </div>
  );
}

function RuleChanges({ allowed, audience, changes, ...context }: ChangeSection & Context) {
  const isCounted = changes.some(({ urls }) => urls !== undefined);
  return (
    <div class="card block">
      <h4>
        <Badge of={statusOfChange(allowed)} /> <span>for {audience}</span>
      </h4>
      <FoldedTable
        noun="change"
        label={statusOfChange(allowed)[1]}
        columns={['What', 'Before', 'After', ...(isCounted ? ["The site's URLs"] : [])]}
        rows={changes.map(({ subject, invented, was, now, count }) => ({
          cells: [
            [
              <strong>{withLetters(subject)}</strong>,
              <Aside>{invented && `Such as ${invented}`}</Aside>,
            ],
            <Decision text={was} />,
            <Decision text={now} />,
            <KnownUrls count={count} {...context} />,
          ],
        }))}
      />
    </div>
  );
}
