import type { Ink } from './figure.ts';
import { LIGHT_SHADES, type Shades } from './shading.ts';
import { TEXT_SIZE } from './surface.ts';

/** What a figure is coloured and lettered with. */
export interface Paints {
  readonly colours: Readonly<Record<Ink, string>>;
  readonly fontFamily: string;
  readonly shades: Shades;
  measure(text: string, bold?: boolean): number;
}

/** For files that no theme has a say in. Their reader's font is not known, so widths are a little generous. */
export const PRINT: Paints = {
  colours: {
    canvas: '#ffffff',
    'panel-raised': '#f8f9fb',
    grid: '#e8ebef',
    border: '#b4bbc5',
    text: '#1c2430',
    'text-muted': '#5b6675',
    warning: '#9a6200',
    source: '#d9480f',
    receiver: '#0b7285',
    'series-1': '#1f6feb',
    'series-2': '#d9480f',
    'series-3': '#1a7f46',
    'series-4': '#8250df',
  },
  fontFamily: 'Helvetica, Arial, sans-serif',
  shades: LIGHT_SHADES,
  measure: (text, bold) => text.length * TEXT_SIZE * (bold ? 0.58 : 0.52),
};
