// Which tab has which draft. A tab holds a Web Lock on its draft, which the browser frees with the tab.
import { withStorage } from '../storage.ts';

const LOCK_PREFIX = 'robotskit.draft.';

/** What a tab remembers over a reload, back and forward. A duplicated tab inherits it. */
type TabNote = 'draft' | 'revision' | 'openedAt';

export const readNote = (name: TabNote): string | undefined =>
  withStorage(() => sessionStorage.getItem(`robotskit.${name}`)) ?? undefined;

export const writeNote = (name: TabNote, value: string): void =>
  withStorage(() => sessionStorage.setItem(`robotskit.${name}`, value));

/** Browsers give locks only to pages on https or on this computer. */
const locks: LockManager | undefined = navigator.locks;

/** Gives the function that frees the draft again, or `undefined` if another tab may have it. */
export function claimDraft(id: string): Promise<(() => void) | undefined> {
  return new Promise((resolve) => {
    // A reloaded tab, unlike a duplicated one, is sure to be the draft's only user.
    const withoutLock = () => resolve(isReload() ? () => undefined : undefined);
    if (!locks) return withoutLock();
    locks
      .request(LOCK_PREFIX + id, { ifAvailable: true }, async (lock) => {
        if (lock) await new Promise<void>((free) => resolve(free));
        else resolve(undefined);
      })
      .catch(withoutLock);
  });
}

function isReload(): boolean {
  const [visit] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  return visit?.type === 'reload';
}

/** The ids of the drafts that tabs are known to have open. */
export async function openDrafts(): Promise<Set<string | undefined>> {
  const state = await locks?.query().catch(() => undefined);
  return new Set(state?.held?.map(({ name }) => name?.slice(LOCK_PREFIX.length)));
}
