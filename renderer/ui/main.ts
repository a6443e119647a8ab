import '../ipc/jitless.ts';
import './theme.css';
import { mount } from 'svelte';
import App from './App.svelte';
import { app } from './state/app.svelte.ts';
import { notices } from './state/notices.svelte.ts';

// Whatever the user asks for and fails is reported here, so that no button has to catch its own errors.
window.addEventListener('unhandledrejection', (event) => {
  event.preventDefault();
  notices.report(event.reason);
});
window.addEventListener('error', ({ error }) => {
  if (error) notices.report(error);
});

await app.start();
mount(App, { target: document.body });
