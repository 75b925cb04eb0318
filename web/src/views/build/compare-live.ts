import { diffParsed } from '../../../../src/analysis/diff.ts';
import { RobotsFile } from '../../../../src/check/robots-file.ts';
import { counted } from '../../../../src/common/words.ts';
import { parse } from '../../../../src/match/robots.ts';
import { type DiffView, viewOfDiff } from '../../../../src/report/diff-view.ts';
import { FOREIGN_KIND_NAMES, foreignKindOf } from '../../../../src/syntax/file-kind.ts';
import type { LoadedSource } from '../../local-server.ts';

export type LiveCopy = Pick<LoadedSource, 'bytes' | 'site' | 'fetch'>;

export interface LiveVerdict {
  readonly tone: 'good' | 'warn' | 'bad';
  readonly title: string;
  readonly detail: string;
  /** From the draft to the live copy. */
  readonly differences?: Pick<DiffView, 'sections' | 'records'> & { readonly isPartial: boolean };
}

export function compareLive({ draft, live }: { draft: Uint8Array; live: LiveCopy }): LiveVerdict {
  const { state, robots: theirs } = new RobotsFile({ ...live, name: 'The live copy' });
  if (live.fetch && state === 'missing') {
    const detail = `${live.fetch.url} ${live.fetch.message}, so crawlers may visit everything. Check that the file is named robots.txt, in lower case, and is in the site’s top folder.`;
    return { tone: 'bad', title: 'The file is not there.', detail };
  }
  if (state === 'locked') {
    const detail =
      'A firewall answered with a challenge for browsers in place of the file. Open /robots.txt on your site in a new tab, and compare it yourself.';
    return { tone: 'warn', title: 'Could not be checked.', detail };
  }
  const kind = foreignKindOf(live.bytes);
  if (kind) {
    const detail =
      kind === 'html'
        ? 'Many sites answer with a page when a file is missing. Check that yours is in the site’s top folder.'
        : 'Upload the file as you downloaded it, without saving it in another program.';
    return {
      tone: 'bad',
      title: `The live copy is ${FOREIGN_KIND_NAMES[kind]}, not your file.`,
      detail,
    };
  }

  const mine = parse(draft, { url: live.site });
  const { diff } = diffParsed(mine, theirs);
  if (diff.outcome === 'same') {
    return {
      tone: 'good',
      title: 'The live copy matches.',
      detail: 'Proved: every crawler treats every URL as your draft says.',
    };
  }
  if (diff.outcome === 'unknown') {
    return {
      tone: 'warn',
      title: 'Could not be settled.',
      detail:
        'No difference was found, but the rules are too intricate to prove that there is none.',
    };
  }
  const { sections, records, caveats } = viewOfDiff(diff, mine, theirs);
  return {
    tone: 'warn',
    title: 'The live copy is different.',
    detail: causeOfDifference(plainText(draft), plainText(live.bytes)),
    differences: { sections, records, isPartial: caveats.length > 0 },
  };
}

const plainText = (bytes: Uint8Array) =>
  new TextDecoder().decode(bytes).replace(/\r\n?/g, '\n').trim();

function causeOfDifference(draft: string, live: string): string {
  const start = `\n${live}\n`.indexOf(`\n${draft}\n`);
  if (start < 0) return 'The upload may not have finished, or a cache may still hold the old file.';
  if (start === 0)
    return 'Your file is there, with more lines after it. Your host or a plugin may add them.';
  const added = counted(live.slice(0, start).split('\n').length - 1, 'line');
  return `Your file is there, with ${added} in front of it. A host or CDN does this, as Cloudflare does when its managed robots.txt is on.`;
}
