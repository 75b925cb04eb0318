import { useEffect, useState } from 'preact/hooks';
import { messageOf } from '../../../src/common/message-of.ts';
import { hasLocalServer } from '../local-server.ts';
import { testedCrawlers } from '../views/test/limits.ts';
import { listChoices } from '../views/test/list-choices.ts';
import type { SharedList } from '../views/test/shared-list.ts';
import { worker } from '../views/test/worker.ts';
import { Dialog, type DialogOf } from './dialog.tsx';
import { LinkContents } from './link-contents.tsx';

export const ShareDialog: DialogOf = ({ tester: { work, draft }, onClose }) => {
  const [link, setLink] = useState('');
  const [error, setError] = useState<string>();
  const [status, setStatus] = useState('');
  const [list, setList] = useState<SharedList>();
  const crawlers = testedCrawlers(work.crawlers);

  async function makeLink() {
    const { column, site = work.site } = listChoices();
    const input = { file: draft.bytes, urls: work.urls, agents: crawlers, column, site };
    const [{ fragmentOf }, shared] = await Promise.all([
      import('../state/share-link.ts'),
      worker.call('sharedList', input),
    ]);
    const fragment = await fragmentOf({
      bytes: draft.bytes,
      urls: shared.urls,
      crawlers,
      site: shared.site,
      changed: shared.changed,
      leftOut: shared.doubtful + shared.decidedBySecret,
      isPartial: shared.isPartial || undefined,
    });
    setList(shared);
    setLink(location.origin + location.pathname + fragment);
  }
  useEffect(() => void makeLink().catch((failure) => setError(messageOf(failure))), []);

  async function copy() {
    try {
      await navigator.clipboard.writeText(link);
      setStatus('Copied.');
    } catch {
      setStatus('The browser did not allow copying. Select the link and copy it yourself.');
    }
  }

  const action = link && (
    <button type="button" class="button primary" onClick={copy}>
      Copy link
    </button>
  );
  return (
    <Dialog title="Share a link" actions={action} onClose={onClose}>
      <p>
        Nothing is uploaded. The link itself, of up to 64,000 characters, holds what follows, and
        anyone who has it can read that.
      </p>
      {list && <LinkContents list={list} crawlers={crawlers} />}
      {error ? (
        <p class="notice bad" role="alert">
          {error}
        </p>
      ) : (
        <input
          class="input mono"
          aria-label="Link"
          readOnly
          value={link}
          onFocus={(event) => event.currentTarget.select()}
        />
      )}
      {hasLocalServer() && (
        <p class="hint">
          This address is on your computer. Someone else must add the part from <code>#</code>{' '}
          onward to the address of their own tester.
        </p>
      )}
      <p role="status">{status}</p>
    </Dialog>
  );
};
