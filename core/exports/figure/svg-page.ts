import { xmlText } from '../../formats/seismic/xml.ts';
import type { Size } from './layout.ts';

/** An SVG file on white. `content` is a tree as `xmlText` takes it, and `font` is in the terms of CSS. */
export function svgPage({ width, height }: Size, font: string, content: object): string {
  const size = { '@width': width, '@height': height };
  return xmlText({
    svg: {
      '@xmlns': 'http://www.w3.org/2000/svg',
      '@viewBox': `0 0 ${width} ${height}`,
      '@style': `font: ${font}`,
      ...size,
      rect: { ...size, '@fill': 'white' },
      ...content,
    },
  });
}
