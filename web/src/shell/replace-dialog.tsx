import { Button } from '../controls.tsx';
import type { Question, Tester } from '../state/use-tester.ts';
import { nameLosses } from '../state/work.ts';
import { Dialog } from './dialog.tsx';

export function ReplaceDialog({ tester, question }: { tester: Tester; question: Question }) {
  const { name, losses, reason } = question;
  function replace() {
    tester.closeQuestion();
    question.replace();
  }
  const actions = (
    <>
      {losses.includes('edits') && (
        <Button onClick={() => tester.downloadDraft()}>Download my draft</Button>
      )}
      <Button look="primary" onClick={replace}>
        Replace
      </Button>
    </>
  );
  return (
    <Dialog
      title="Replace your work?"
      closeLabel="Keep my work"
      actions={actions}
      onClose={tester.closeQuestion}
    >
      {reason && <p>{reason}</p>}
      <p>
        Opening <strong>{name}</strong> will replace your {nameLosses(losses)}. What you have now
        will stay in Drafts.
      </p>
    </Dialog>
  );
}
