import type { Attachment } from 'svelte/attachments';
import { on } from 'svelte/events';

const STEPS: Readonly<Record<string, number>> = {
  ArrowDown: 1,
  ArrowRight: 1,
  ArrowUp: -1,
  ArrowLeft: -1,
  End: Infinity,
  Home: -Infinity,
};

/** Lets the arrow keys, Home and End choose among the tabs, options or rows within an element. */
export function moveAmong(role: 'tab' | 'option' | 'row'): Attachment<HTMLElement> {
  return (container) =>
    on(container, 'keydown', (event) => {
      const items = [...container.querySelectorAll<HTMLElement>(role === 'row' ? 'tr' : `[role=${role}]`)];
      const from = items.findIndex((item) => item === event.target);
      if (from < 0 || !(event.key in STEPS)) return;
      event.preventDefault();
      const next = items[Math.max(0, Math.min(items.length - 1, from + STEPS[event.key]))];
      next.focus();
      next.click();
    });
}
