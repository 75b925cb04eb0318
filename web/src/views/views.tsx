import type { ComponentType } from 'preact';
import { useState } from 'preact/hooks';
import { lazy } from '../shell/lazy.tsx';
import TestView from './test/index.tsx';
import type { ViewName, ViewProps } from './view.ts';

type View = ComponentType<ViewProps>;

const VIEWS: { name: ViewName; label: string; View: View }[] = [
  { name: 'test', label: 'Test', View: TestView },
  { name: 'overview', label: 'Overview', View: lazy(() => import('./overview/index.tsx')) },
  { name: 'changes', label: 'Changes', View: lazy(() => import('./changes/index.tsx')) },
  { name: 'build', label: 'Build', View: lazy(() => import('./build/index.tsx')) },
];

/** A hidden view keeps its state, such as a half-filled form, but is not told of changes. */
function Panel({ View, shown, props }: { View: View; shown: boolean; props: ViewProps }) {
  const [last] = useState<{ element?: preact.JSX.Element }>({});
  if (shown) last.element = <View {...props} />;
  return last.element ?? null;
}

type Props = ViewProps & { current: ViewName; showView(view: ViewName): void };

export function Views({ current, showView, ...props }: Props) {
  function moveByKey(event: KeyboardEvent, index: number) {
    const to = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 }[event.key];
    const view = to === undefined ? undefined : VIEWS.at(to % VIEWS.length);
    if (!view) return;
    event.preventDefault();
    showView(view.name);
    document.getElementById(`tab-${view.name}`)?.focus();
  }

  return (
    <section class="pane" aria-label="Results">
      <div class="tabs" role="tablist" aria-label="Views">
        {VIEWS.map(({ name, label }, index) => (
          <button
            key={name}
            type="button"
            role="tab"
            class="tab"
            id={`tab-${name}`}
            aria-controls={`view-${name}`}
            aria-selected={name === current}
            tabIndex={name === current ? 0 : -1}
            onClick={() => showView(name)}
            onKeyDown={(event) => moveByKey(event, index)}
          >
            {label}
          </button>
        ))}
      </div>
      {VIEWS.map(({ name, View }) => (
        <div
          key={name}
          role="tabpanel"
          class="view"
          id={`view-${name}`}
          aria-labelledby={`tab-${name}`}
          hidden={name !== current}
          // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
          tabIndex={0}
        >
          <Panel View={View} shown={name === current} props={props} />
        </div>
      ))}
    </section>
  );
}
