import { useEffect, useState } from 'preact/hooks';
import { messageOf } from '../../../src/common/message-of.ts';
import { hasLocalServer } from '../local-server.ts';
import { Dialog, type DialogOf } from './dialog.tsx';

export const ShareDialog: DialogOf = ({ tester: { work, draft }, onClose }) => {
  const [link, setLink] = useState('');
  const [error, setError] = useState<string>();
  const [status, setStatus] = useState('');

  useEffect(() => {
    import('../state/share-link.ts')
      .then(({ fragmentOf }) => fragmentOf({ ...work, bytes: draft.bytes }))
      .then(
        (fragment) => setLink(location.origin + location.pathname + fragment),
        (failure) => setError(messageOf(failure)),
      );
  }, []);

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
