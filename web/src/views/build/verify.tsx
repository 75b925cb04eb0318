import { useMemo, useState } from 'preact/hooks';
import { Button } from '../../controls.tsx';
import { fetchSite, hasLocalServer } from '../../local-server.ts';
import { useTask } from '../../use-task.ts';
import { useJob } from '../../worker/use-job.ts';
import type { FileContent } from '../view.ts';
import { type Answers, NO_ANSWERS } from './answers.ts';
import type { LiveCopy, LiveVerdict } from './compare-live.ts';
import { Field, Step } from './controls.tsx';
import { worker } from './worker.ts';

interface Props {
  draft: FileContent;
  site: string | undefined;
}

export function Verify({ draft, site, answers }: Props & { answers: Answers }) {
  return (
    <Step title="Check the live copy">
      {hasLocalServer() ? (
        <Fetched key={answers.site} draft={draft} site={site} answers={answers} />
      ) : (
        <Pasted draft={draft} site={site} />
      )}
    </Step>
  );
}

function Fetched({ draft, site, answers }: Props & { answers: Answers }) {
  const check = useTask(async () => {
    // `site` may not yet reflect an address that was just typed, so read the field again.
    const built = await worker.call('buildFile', {
      answers: { ...NO_ANSWERS, site: answers.site },
    });
    if (!built.site) throw new Error('Fill in your site’s address in step 1 first.');
    return fetchSite(built.site);
  });
  return (
    <>
      <div class="row">
        <Button onClick={check.start}>Check the live file</Button>
        <span class="muted">Fetches your site’s file and compares it with the editor.</span>
      </div>
      <div role="status" class="stack">
        {check.isBusy && <p class="muted">Fetching {site}/robots.txt…</p>}
        {check.error && <p class="notice bad">{check.error}</p>}
        {check.result && <Comparison draft={draft} live={check.result} />}
      </div>
    </>
  );
}

function Pasted({ draft, site }: Props) {
  const [pasted, setPasted] = useState('');
  const live = useMemo(() => ({ bytes: new TextEncoder().encode(pasted), site }), [pasted, site]);
  return (
    <>
      <p>
        Fetching the file needs <code>robotskit ui</code> on your own computer, since a web page may
        not read another site. You can paste a copy instead.
      </p>
      <Field
        name="live"
        rows={4}
        label="Live copy"
        hint={`Open ${site ?? 'your site’s '}/robots.txt in a new tab, and copy all of it.`}
        value={pasted}
        onChange={setPasted}
      />
      <div role="status" class="stack">
        {pasted.trim() && <Comparison draft={draft} live={live} />}
      </div>
    </>
  );
}

function Comparison({ draft, live }: { draft: FileContent; live: LiveCopy }) {
  const { result, error, pending } = useJob(worker, 'compareLive', { draft: draft.bytes, live });
  if (draft.text.trim() === '')
    return <p class="notice">The editor is empty. Write the file first.</p>;
  if (error) return <p class="notice bad">{error}</p>;
  if (!result || pending) return <p class="muted">Comparing…</p>;
  return (
    <>
      <p class={`notice ${result.tone}`}>
        <strong>{result.title}</strong> {result.detail}
      </p>
      {result.differences && <Differences {...result.differences} />}
    </>
  );
}

function Differences({ sections, records, isPartial }: NonNullable<LiveVerdict['differences']>) {
  return (
    <>
      {sections.map(({ allowed, audience, changes }) => (
        <div class="card" key={`${allowed} ${audience}`}>
          <h3>
            {allowed
              ? 'Open on the site, closed in your draft'
              : 'Closed on the site, open in your draft'}
          </h3>
          <p class="hint">For {audience}</p>
          <ul>
            {changes.map(({ subject, was, now }) => (
              <li key={was + now}>
                <code>{subject}</code>
                <p class="hint">On the site, {now}</p>
                <p class="hint">In your draft, {was}</p>
              </li>
            ))}
          </ul>
        </div>
      ))}
      {records.length > 0 && (
        <div class="card">
          <h3>Other differences, from your draft to the site</h3>
          <ul>
            {records.map(({ key, audience, change }) => (
              <li key={`${key} ${audience}`}>
                <code>{key}</code> {change} {audience && <span class="hint">for {audience}</span>}
              </li>
            ))}
          </ul>
        </div>
      )}
      {isPartial && <p class="hint">There may be more differences than these.</p>}
    </>
  );
}
