import { useEffect, useRef, useState } from 'preact/hooks';
import { Button, Failure } from '../../controls.tsx';
import type { JobState } from '../../worker/use-job.ts';
import type { Built } from './build-file.ts';
import { Step } from './controls.tsx';

interface Props {
  job: JobState<Built>;
  draftText: string;
  /** Whether the editor holds anything that the form did not write. */
  hasOwnText: boolean;
  write(text: string): void;
}

export function Write({ job: { result, error, pending }, draftText, hasOwnText, write }: Props) {
  const [phase, setPhase] = useState<'idle' | 'wanted' | 'asking'>('idle');
  const button = useRef<HTMLButtonElement>(null);
  const keepButton = useRef<HTMLButtonElement>(null);
  const text = result?.text;

  // A click may come before the worker has seen the last keystroke.
  useEffect(() => {
    if (phase === 'asking') keepButton.current?.focus();
    if (phase !== 'wanted' || pending) return;
    const mustAsk = text !== undefined && hasOwnText && text !== draftText;
    setPhase(mustAsk ? 'asking' : 'idle');
    if (text === undefined)
      document.querySelector<HTMLElement>('.build [aria-invalid="true"]')?.focus();
    else if (!mustAsk) write(text);
  }, [phase, pending && phase === 'wanted']);

  function settle(replace: boolean) {
    if (replace && text !== undefined) write(text);
    setPhase('idle');
    button.current?.focus();
  }

  return (
    <Step title="Write the file">
      {error && <Failure>These answers do not make a file: {error}</Failure>}
      {result && result.warnings.length > 0 && (
        <div class="notice warn">
          <h3>Good to know</h3>
          <ul>
            {result.warnings.map((warning) => (
              <li key={warning}>{warning}</li>
            ))}
          </ul>
        </div>
      )}
      <div class="row">
        <button
          ref={button}
          type="button"
          class="button primary"
          onClick={() => setPhase('wanted')}
        >
          Write into the editor
        </button>
        <span role="status">
          {result && text === undefined && (
            <span class="build-error">An answer above needs fixing first.</span>
          )}
          {text === draftText && <span class="badge good">✓ The editor has your answers</span>}
        </span>
      </div>
      {phase === 'asking' && (
        <fieldset class="notice stack" aria-labelledby="build-question">
          <p id="build-question">
            The editor has text that this form did not write. Replace all of it? Undo in the editor
            brings it back.
          </p>
          <div class="row">
            <button ref={keepButton} type="button" class="button" onClick={() => settle(false)}>
              Keep my text
            </button>
            <Button disabled={pending} onClick={() => settle(true)}>
              Replace it
            </Button>
          </div>
        </fieldset>
      )}
    </Step>
  );
}
