import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { DraftStore } from './draft-store.ts';
import type { Work } from './work.ts';

export type Saving = 'untouched' | 'saving' | 'saved' | 'full' | 'unavailable';

/** Saves each change, one write at a time, and asks before the page is left with one unsaved. */
export function useSaving(store: DraftStore, work: Work): Saving {
  // `failedWork` is not tried again until the store says that something has changed.
  const [outcome, setOutcome] = useState<{ saving: Saving; failedWork?: Work }>({
    saving: 'untouched',
  });
  const isWriting = useRef(false);
  const isUnsaved = store.needsSaving(work);

  useEffect(() => store.watch(() => setOutcome(({ saving }) => ({ saving }))), []);

  useEffect(() => {
    if (!isUnsaved || outcome.failedWork === work || isWriting.current) return;
    isWriting.current = true;
    const finish = (next: typeof outcome) => {
      isWriting.current = false;
      setOutcome(next);
    };
    store.save(work).then(
      () => finish({ saving: 'saved' }),
      (error) => {
        const saving = error?.name === 'QuotaExceededError' ? 'full' : 'unavailable';
        finish({ saving, failedWork: work });
      },
    );
  }, [work, outcome]);

  useLayoutEffect(() => {
    if (!isUnsaved) return;
    const ask = (event: Event) => event.preventDefault();
    addEventListener('beforeunload', ask);
    return () => removeEventListener('beforeunload', ask);
  }, [isUnsaved]);

  if (!isUnsaved) return outcome.saving === 'untouched' ? 'untouched' : 'saved';
  return outcome.saving === 'full' || outcome.saving === 'unavailable' ? outcome.saving : 'saving';
}
