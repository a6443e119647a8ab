import { figure } from '../model/wording.ts';
import { layOutChart } from '../solver/lab/chart-geometry.ts';
import { type Chart, differenceChart, MODE_COLOURS, traceChart } from '../solver/lab/charts.ts';
import { adviseMode, describeAdvice, modeName, type PrecisionStudy } from '../solver/lab/study.ts';
import { svgPage } from './figure/svg-page.ts';

const [WIDTH, HEIGHT, LEFT, ABOVE, BELOW, HEADING] = [420, 130, 70, 26, 34, 76];
const [COLUMN, ROW] = [LEFT + WIDTH + 20, ABOVE + HEIGHT + BELOW];

function text(x: number, y: number, words: string, more: object = {}): object {
  return { '@x': x, '@y': y, ...more, '#text': words };
}

function panel(chart: Chart, index: number): object {
  const { across, down, lines } = layOutChart(chart, WIDTH, HEIGHT);
  const grid = [
    ...across.map(({ at }) => `${at},0 ${at},${HEIGHT}`),
    ...down.map(({ at }) => `0,${at} ${WIDTH},${at}`),
  ];
  return {
    '@transform': `translate(${LEFT + COLUMN * (index % 2)} ${HEADING + ABOVE + ROW * Math.floor(index / 2)})`,
    polyline: [
      ...grid.map((points) => ({ '@points': points, '@stroke': '#e3e6ea' })),
      ...lines.map(({ precision, points }) => ({
        '@points': points,
        '@stroke': MODE_COLOURS[precision],
        '@fill': 'none',
      })),
    ],
    text: [
      text(0, -8, `${chart.title} (${chart.unit})`, { '@font-weight': 'bold' }),
      ...across.map(({ at, label }) => text(at, HEIGHT + 14, `${label} s`, { '@text-anchor': 'middle' })),
      ...down.map(({ at, label }) => text(-6, at + 4, label, { '@text-anchor': 'end' })),
    ],
  };
}

function reportSvg(study: PrecisionStudy, tolerance: number): string {
  const charts = [
    differenceChart(study, 'error'),
    differenceChart(study, 'drift'),
    ...study.modes[0].traces.flatMap((_, index) => [traceChart(study, index), traceChart(study, index, true)]),
  ];
  return svgPage({ width: 2 * COLUMN, height: HEADING + (ROW * charts.length) / 2 }, '11px sans-serif', {
    text: [
      text(LEFT, 22, `${study.name}, low-passed at ${figure(study.band)} Hz`, { '@font-size': 15 }),
      text(LEFT, 42, describeAdvice(study, tolerance)),
      ...study.modes.map(({ precision }, at) =>
        text(LEFT + 90 * at, 62, `— ${modeName(precision)}`, { '@fill': MODE_COLOURS[precision] }),
      ),
    ],
    g: charts.map(panel),
  });
}

/** A study's files, by name: all its figures, and its curves and overlaid traces as a picture. */
export function precisionReport(
  study: PrecisionStudy,
  tolerance: number,
): Record<'precision.json' | 'precision.svg', string> {
  const advised = adviseMode(study, tolerance).precision;
  return {
    'precision.json': `${JSON.stringify({ tolerance, advised, ...study })}\n`,
    'precision.svg': reportSvg(study, tolerance),
  };
}
