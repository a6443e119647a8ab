import { Palette } from './palette.ts';

/** The palette of the page, as its theme changes. Call it while a component is being set up. */
export function followTheme(theme: () => 'light' | 'dark'): { readonly palette: Palette | undefined } {
  let palette = $state.raw<Palette>();
  $effect(() => {
    const name = theme();
    // The page's tokens may change only later in this same update.
    queueMicrotask(() => (palette = new Palette(document.documentElement, name)));
  });
  return {
    get palette(): Palette | undefined {
      return palette;
    },
  };
}
