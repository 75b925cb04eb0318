// The first screen of a report.
import type { ComponentChildren } from 'preact';
import { printable } from '../safe-text.ts';
import type { Tone } from './parts.tsx';

const DAY = new Intl.DateTimeFormat('en-GB', { dateStyle: 'long', timeZone: 'UTC' });

interface SummaryProps {
  readonly title: string;
  /** Follows the date, under the title. */
  readonly subject: ComponentChildren;
  /** In ISO 8601. */
  readonly date: string;
  /** The sender's covering note. */
  readonly note: string | undefined;
  readonly tone: Tone;
  readonly verdict: ComponentChildren;
  /** Sentences that go with the verdict. Those that do not apply are falsy. */
  readonly remarks: readonly ComponentChildren[];
  readonly children?: ComponentChildren;
}

const MAX_SHORT_NOTE = 280;

export function Summary({
  title,
  subject,
  date,
  note = '',
  tone,
  verdict,
  remarks,
  children,
}: SummaryProps) {
  const lines = note.trim().split(/\r\n?|\n/);
  const covering = note.trim() && (
    <p class="note" dir="auto">
      {lines.map((line) => printable(line.replaceAll('\t', ' '))).join('\n')}
    </p>
  );
  // A long note would push the verdict off the first screen.
  const isShort = note.length <= MAX_SHORT_NOTE && lines.length <= 2;
  return (
    <>
      <h1>{title}</h1>
      <p class="aside">
        <time datetime={date}>{DAY.format(new Date(date))}</time> · {subject}
      </p>
      {isShort && covering}
      <div class={`outcome ${tone}`}>
        <p class="headline">{verdict}</p>
        {remarks.map((remark) => remark && <p>{remark}</p>)}
      </div>
      <div class="panels">{children}</div>
      {!isShort && covering}
    </>
  );
}

export const Panel = ({ title, children }: { title: string; children: ComponentChildren }) => (
  <div class="card panel">
    <h2>{title}</h2>
    {children}
  </div>
);
