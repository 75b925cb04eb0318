import type { ComponentChildren } from 'preact';
import { useId, useLayoutEffect, useRef } from 'preact/hooks';
import { Button } from '../controls.tsx';
import type { Tester } from '../state/use-tester.ts';

/** What a dialog gets from the masthead, whose button opens it. */
export type OpenedDialogProps = { tester: Tester; onClose(): void };

interface DialogProps {
  title: string;
  closeLabel?: string;
  actions?: ComponentChildren;
  children: ComponentChildren;
  onClose(): void;
}

/** Modal for as long as it is rendered. */
export function Dialog({ title, closeLabel = 'Close', actions, children, onClose }: DialogProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => {
    const { current } = dialog;
    current?.showModal();
    // Closing, unlike removing, gives the focus back.
    return () => current?.close();
  }, []);
  return (
    <dialog ref={dialog} aria-labelledby={id} onCancel={onClose}>
      <div class="stack">
        <h2 id={id}>{title}</h2>
        {children}
        <div class="row dialog-actions">
          <Button onClick={onClose}>{closeLabel}</Button>
          {actions}
        </div>
      </div>
    </dialog>
  );
}
