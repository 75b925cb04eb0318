import { useEffect, useState } from 'preact/hooks';
import { messageOf } from '../../../src/common/message-of.ts';
import { counted } from '../../../src/common/words.ts';
import { hasLocalServer } from '../local-server.ts';
import { listChoices } from '../views/test/list-choices.ts';
import type { SharedList } from '../views/test/shared-list.ts';
import { worker } from '../views/test/worker.ts';
import { Dialog, type DialogOf } from './dialog.tsx';

export const ShareDialog: DialogOf = ({ tester: { work, draft }, onClose }) => {
  const [link, setLink] = useState('');
  const [error, setError] = useState<string>();
  const [status, setStatus] = useState('');
  const [list, setList] = useState<SharedList>();

  async function makeLink() {
    const { urls, crawlers, site } = work;
    const choices = listChoices();
    const input = { urls, column: choices.column, site: choices.site ?? site };
    const [{ fragmentOf }, shared] = await Promise.all([
      import('../state/share-link.ts'),
      worker.call('sharedList', input),
    ]);
    const fragment = await fragmentOf({ bytes: draft.bytes, urls: shared.urls, crawlers, site });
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
        The link itself holds the draft, the URLs and the chosen crawlers, so nothing is uploaded
        and anyone who has it can read them. It can be up to 64,000 characters long.
      </p>
      {list && <ListNote list={list} />}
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

function ListNote({ list: { count, leftOut, isUnreadable } }: { list: SharedList }) {
  if (isUnreadable) {
    return (
      <p class="notice warn">
        The link has no URLs, because the list cannot be read yet. The Test view says why.
      </p>
    );
  }
  if (count + leftOut === 0) return null;
  return (
    <p>
      From your list it takes only {counted(count, 'URL')}: no other columns, no logins, and no
      values of parameters such as <code>password</code> or <code>token</code>.
      {leftOut > 0 && ` It leaves out ${counted(leftOut, 'row')} that may hold more than a URL.`}
    </p>
  );
}
