import { useMemo, useRef, useState } from 'preact/hooks';
import { messageOf } from '../../../src/common/message-of.ts';
import { download } from '../download.ts';
import { Editor } from '../editor/editor.ts';
import { draftOf, fileOf } from '../files/encoding.ts';
import type { DraftStore } from './draft-store.ts';
import { useSaving } from './use-saving.ts';
import { type Incoming, lossesOf, opened, type Work } from './work.ts';

export interface Message {
  readonly text: string;
  readonly tone?: 'bad' | 'warn';
}

export type Tester = ReturnType<typeof useTester>;

/** The page's state, and everything that changes it. The actions keep their identity. */
export function useTester(store: DraftStore, restored: Work) {
  const [work, setWork] = useState(restored);
  const [message, say] = useState<Message | undefined>();
  const [waiting, setWaiting] = useState<Incoming | undefined>();
  const { text, loaded, asUtf8 } = work;
  const draft = useMemo(() => draftOf(text, loaded, asUtf8), [text, loaded, asUtf8]);
  const now = useRef({ work, draft });
  now.current = { work, draft };

  const [actions] = useState(() => {
    const update = (change: Partial<Work>) => setWork((before) => ({ ...before, ...change }));
    const editor = new Editor(restored.text, {
      subject: () => ({ bytes: now.current.draft.bytes, site: now.current.work.site }),
      onChange: (text) => update({ text }),
      // A pasted file is what Changes compares later edits with.
      onPasteFile(pasted) {
        if (now.current.work.loaded) return false;
        replaceWith({ loaded: fileOf('Pasted file', new TextEncoder().encode(pasted)) });
        return true;
      },
    });

    function replaceWith(incoming: Incoming) {
      const next = opened(now.current.work, incoming);
      editor.reset(next.text);
      setWork(next);
      setWaiting(undefined);
    }

    return {
      editor,
      update,
      say,
      replaceWith,
      downloadDraft: () =>
        download(new Blob([now.current.draft.bytes.slice()], { type: 'text/plain' }), 'robots.txt'),
      keepWork: () => setWaiting(undefined),
      /** Asks first if anything would be lost. */
      open(incoming: Incoming) {
        const { work } = now.current;
        if (lossesOf(work, opened(work, incoming)).length > 0) setWaiting(incoming);
        else replaceWith(incoming);
      },
      /** Shows the failure, if there is one, in place of the last message. */
      attempt(action: () => Promise<unknown>) {
        say(undefined);
        action().catch((error) => say({ text: messageOf(error), tone: 'bad' }));
      },
      forViews: {
        setUrls: (urls: string) => update({ urls }),
        setCrawlers: (crawlers: readonly string[]) => update({ crawlers }),
        replaceDraft: (text: string) => editor.replace(text),
        highlightLine: (line: number | undefined) => editor.highlightLine(line),
      },
    };
  });

  return { ...actions, store, work, draft, message, waiting, saving: useSaving(store, work) };
}
