import { useLayoutEffect, useRef } from 'preact/hooks';
import { counted, formatNumber, shortened } from '../../../../src/common/words.ts';
import { printable } from '../../../../src/report/safe-text.ts';
import { Button } from '../../controls.tsx';
import { MAX_URLS } from './limits.ts';

// A text box lays out all of its text at every change, which takes seconds for a long list.
const MAX_EDITABLE_CHARACTERS = 30_000;

interface Props {
  readonly urls: string;
  onEdit(urls: string): void;
  /** For a change that takes away what was there. */
  onReplace(urls: string): void;
}

export function UrlInput({ urls, onEdit, onReplace }: Props) {
  const isLong = urls.length > MAX_EDITABLE_CHARACTERS;
  const box = useRef<HTMLTextAreaElement>(null);
  const card = useRef<HTMLDivElement>(null);
  const isOverwriting = useRef(false);
  const wasUsed = useRef(false);
  useLayoutEffect(() => {
    // The control that had the focus has just been swapped for the other. The card takes it, and
    // not its button, or the Enter that follows a paste would clear the list.
    if (wasUsed.current && document.activeElement === document.body) {
      (box.current ?? card.current)?.focus();
    }
  }, [isLong]);

  function change(text: string, replaces: boolean) {
    wasUsed.current = true;
    (replaces ? onReplace : onEdit)(text);
  }

  function beforeInput(event: InputEvent & { currentTarget: HTMLTextAreaElement }) {
    const { value, selectionStart, selectionEnd } = event.currentTarget;
    const selected = value.slice(selectionStart, selectionEnd).trim();
    // Typing over a single URL is how people try one after another.
    isOverwriting.current = selected === value.trim() && selected.includes('\n');
    divertIfLong(event, event.data);
  }

  function divertIfLong(event: Event, inserted: string | null | undefined) {
    if (!box.current || !inserted || inserted.length <= MAX_EDITABLE_CHARACTERS) return;
    event.preventDefault();
    const { value, selectionStart, selectionEnd } = box.current;
    const around = [value.slice(0, selectionStart), value.slice(selectionEnd)];
    const parts = [around[0], inserted, around[1]].filter((part) => part?.trim());
    change(parts.join('\n'), selectionStart < selectionEnd);
  }

  if (isLong) {
    return (
      <div ref={card} class="card long-list" tabIndex={-1} data-takes-list>
        <LongList urls={urls} />
        <Button onClick={() => change('', true)}>Clear the list</Button>
      </div>
    );
  }
  return (
    <div class="field" data-takes-list>
      <div class="row">
        <label for="urls">URLs to test</label>
        <span id="urls-hint" class="hint">
          One a line, or paste or drop a spreadsheet export or a sitemap. Up to{' '}
          {formatNumber(MAX_URLS)}.
        </span>
      </div>
      <textarea
        ref={box}
        id="urls"
        class="input"
        rows={3}
        wrap="off"
        spellcheck={false}
        autocapitalize="off"
        aria-describedby="urls-hint"
        placeholder={'/admin/\nhttps://example.com/search?q=shoes'}
        value={urls}
        onInput={(event) => change(event.currentTarget.value, isOverwriting.current)}
        onPaste={(event) => divertIfLong(event, event.clipboardData?.getData('text/plain'))}
        onBeforeInput={beforeInput}
      />
    </div>
  );
}

function LongList({ urls }: { urls: string }) {
  const [firstLine = ''] = urls
    .slice(0, 500)
    .trim()
    .split(/[\r\n]/);
  return (
    <div>
      <h2>Your list</h2>
      <p class="hint">
        {counted(urls.length, 'character')}, too long to edit here. It starts{' '}
        <code>{printable(shortened(firstLine, 50))}</code>
      </p>
    </div>
  );
}
