import { formatNumber } from '../../../../src/common/words.ts';
import { originOf } from '../../../../src/match/url.ts';
import { printable } from '../../../../src/report/safe-text.ts';
import { Button } from '../../controls.tsx';
import { nameOfAgent, Quoted, Reason } from '../parts.tsx';
import { type Grid, urlAt, type Verdict, verdictAt } from './grid.ts';
import type { Cell } from './verdict-grid.tsx';

interface Props {
  readonly grid: Grid;
  readonly cell: Cell;
  onChooseSite(site: string): void;
}

export function Explanation({ grid, cell: { row, column }, onChooseSite }: Props) {
  const verdict = verdictAt(grid, row, column);
  const { allowed, rule, notes, reason } = verdict;
  const url = urlAt(grid, row);
  const agent = grid.agents[column] ?? '*';
  if (allowed === null) {
    return (
      <>
        <p>
          <span class="badge warn">Not tested</span> Row {formatNumber(grid.listRows[row] ?? 0)} of
          your list: <Quoted text={url} />
        </p>
        <p>{printable(notes.join(' '))}</p>
        {reason === 'out-of-scope' && (
          <Button look="small" onClick={() => onChooseSite(originOf(url))}>
            Test the file for {originOf(url)} instead
          </Button>
        )}
      </>
    );
  }
  return (
    <>
      <p>
        <span class={`badge ${allowed ? 'good' : 'bad'}`}>
          {allowed ? '✓ Allowed' : '✕ Blocked'}
        </span>{' '}
        <strong>{nameOfAgent(agent)}</strong> <Quoted text={url} />
      </p>
      <Reason {...{ rule, notes }}>{whyOf(verdict, agent)}</Reason>
    </>
  );
}

function whyOf({ reason, token }: Verdict, agent: string): string {
  if (reason === 'robots-txt') return 'The robots.txt file itself is always allowed.';
  if (reason === 'void') return 'It disregards a file of this size, so none of the rules applies.';
  if (token === null) return 'No group in the file applies to it, so nothing is closed to it.';
  const isOwn = token.toLowerCase() === agent.toLowerCase();
  const group =
    token === '*'
      ? 'It follows the rules for all crawlers (User-agent: *).'
      : isOwn
        ? 'The file names it, so it follows its own group and no other.'
        : `It follows the group for ${nameOfAgent(token)}.`;
  return reason === 'rule'
    ? `${group} The rule there that decides this URL is`
    : `${group} No rule there matches this URL, and what is not blocked is allowed.`;
}
