import './styles/tokens.css';
import './styles/base.css';
import './styles/layout.css';
import { render } from 'preact';
import { App } from './app.tsx';
import { DraftStore } from './state/draft-store.ts';

const store = new DraftStore();
const restored = await store.restore();
render(<App store={store} restored={restored} />, document.getElementById('app') as HTMLElement);
