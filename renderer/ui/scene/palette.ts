export type Theme = 'light' | 'dark';

/** CSS colours and the font, from the theme's tokens. */
export interface Palette {
  readonly theme: Theme;
  readonly canvas: string;
  readonly text: string;
  readonly muted: string;
  readonly accent: string;
  readonly source: string;
  readonly receiver: string;
  readonly font: string;
}

export function readPalette(theme: Theme): Palette {
  const style = getComputedStyle(document.documentElement);
  const token = (name: string): string => style.getPropertyValue(`--${name}`).trim();
  return {
    theme,
    canvas: token('canvas'),
    text: token('text'),
    muted: token('text-muted'),
    accent: token('accent'),
    source: token('source'),
    receiver: token('receiver'),
    font: token('font'),
  };
}
