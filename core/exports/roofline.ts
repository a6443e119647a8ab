import { range } from 'd3-array';
import { formatBytes, formatFigure, formatSeconds } from './amounts.ts';
import { svgPage } from './figure/svg-page.ts';
import type { KernelCount } from '../solver/executor.ts';

/** Kernels' speeds, under the two ceilings that a device was measured to have. */
export interface Roofline {
  readonly device: string;
  readonly copyRate: number;
  readonly flopRate: number;
  readonly results: readonly {
    readonly input: string;
    readonly variant?: string;
    readonly kernels: readonly KernelCount[];
  }[];
}

interface Point extends KernelCount {
  readonly mark: string;
  readonly input: string;
  readonly intensity: number;
  readonly rate: number;
}

const MARKS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz';
/** The plot spans 0.1 to 1000 flops a byte, and these many decades under the top of the roof. */
const [LEAST_INTENSITY, DECADES_ACROSS, DECADES_DOWN] = [0.1, 4, 4];

function pointsOf({ results }: Roofline): Point[] {
  return results
    .flatMap(({ input, variant, kernels }) => kernels.map((kernel) => ({ ...kernel, input: `${input} (${variant})` })))
    .map((kernel, at) => ({
      ...kernel,
      mark: MARKS[at % MARKS.length],
      intensity: kernel.flops / kernel.bytes,
      rate: kernel.flops / kernel.seconds,
    }));
}

function roofAt({ copyRate, flopRate }: Roofline, intensity: number): number {
  return Math.min(copyRate * intensity, flopRate);
}

function formatFlops(flops: number): string {
  return formatBytes(flops).replace('B', 'flop');
}

/** From 0 at the left and top to 1 at the right and bottom. What lies beyond is drawn on the edge. */
function placeOf({ flopRate }: Roofline, intensity: number, rate: number): [number, number] {
  const within = (share: number): number => Math.min(Math.max(share, 0), 1);
  return [
    within(Math.log10(intensity / LEAST_INTENSITY) / DECADES_ACROSS),
    within(Math.log10(flopRate / rate) / DECADES_DOWN),
  ];
}

function ticksOf({ flopRate }: Roofline): { across: [number, string][]; down: [number, string][] } {
  return {
    across: range(DECADES_ACROSS + 1).map((n) => [n / DECADES_ACROSS, formatFigure(LEAST_INTENSITY * 10 ** n)]),
    down: range(DECADES_DOWN + 1).map((n) => [n / DECADES_DOWN, `${formatFlops(flopRate / 10 ** n)}/s`]),
  };
}

/** The headings, and a row for each kernel. */
export function kernelRows(roofline: Roofline): string[][] {
  const heading = ['', 'Input', 'Kernel', 'A step', 'Bytes', 'Flops', 'Bandwidth', 'Arithmetic', 'Of the roof'];
  const rows = pointsOf(roofline).map(({ mark, input, name, seconds, bytes, flops, intensity, rate }) => [
    mark,
    input,
    name,
    formatSeconds(seconds),
    formatBytes(bytes),
    formatFlops(flops),
    `${formatBytes(bytes / seconds)}/s`,
    `${formatFlops(rate)}/s`,
    `${formatFigure((100 * rate) / roofAt(roofline, intensity))} %`,
  ]);
  return [heading, ...rows];
}

export function rooflineText(roofline: Roofline): string {
  const [columns, rows, margin] = [60, 16, 14];
  const cells = range(rows + 1).map(() => new Array<string>(columns + 1).fill(' '));
  const draw = (mark: string, intensity: number, rate: number): void => {
    const [x, y] = placeOf(roofline, intensity, rate);
    cells[Math.round(y * rows)][Math.round(x * columns)] = mark;
  };
  for (let column = 0; column <= columns; column++) {
    const intensity = LEAST_INTENSITY * 10 ** ((DECADES_ACROSS * column) / columns);
    draw('·', intensity, roofAt(roofline, intensity));
  }
  for (const { mark, intensity, rate } of pointsOf(roofline)) draw(mark, intensity, rate);
  const { across, down } = ticksOf(roofline);
  const labels = new Map(down.map(([y, label]) => [y * rows, label]));
  return [
    ...cells.map((row, at) => `${(labels.get(at) ?? '').padStart(margin)} |${row.join('').trimEnd()}`),
    `${' '.repeat(margin)} +${'-'.repeat(columns + 1)}`,
    `${' '.repeat(margin + 2)}${across
      .map(([, label]) => label.padEnd(columns / DECADES_ACROSS))
      .join('')
      .trimEnd()} flops a byte`,
  ].join('\n');
}

export function rooflineSvg(roofline: Roofline): string {
  const { device, copyRate, flopRate } = roofline;
  const points = pointsOf(roofline);
  const [left, top, width, height, line] = [110, 50, 560, 340, 18];
  const onPage = ([x, y]: readonly number[]): [number, number] => [left + x * width, top + y * height];
  const text = ([x, y]: readonly number[], words: string, anchor: string = 'start'): object => ({
    '@x': x,
    '@y': y,
    '@text-anchor': anchor,
    '#text': words,
  });
  const path = (stroke: string, ...places: (readonly number[])[]): object => ({
    '@points': places.map(onPage).join(' '),
    '@stroke': stroke,
    '@fill': 'none',
  });
  const { across, down } = ticksOf(roofline);
  const roof = [LEAST_INTENSITY, flopRate / copyRate, Infinity].map((at) =>
    placeOf(roofline, at, roofAt(roofline, at)),
  );
  const dots = points.map(({ intensity, rate }) => onPage(placeOf(roofline, intensity, rate)));
  return svgPage({ width: left + width + 30, height: top + height + 70 + line * points.length }, '12px sans-serif', {
    polyline: [
      ...across.map(([x]) => path('#ddd', [x, 0], [x, 1])),
      ...down.map(([y]) => path('#ddd', [0, y], [1, y])),
      path('black', ...roof),
    ],
    circle: dots.map(([x, y]) => ({ '@cx': x, '@cy': y, '@r': 4, '@fill': '#1769aa' })),
    text: [
      text([20, 24], `${device}: ${formatBytes(copyRate)}/s and ${formatFlops(flopRate)}/s`),
      ...across.map(([x, label]) => text(onPage([x, 1.05]), label, 'middle')),
      ...down.map(([y, label]) => text(onPage([-0.015, y + 0.01]), label, 'end')),
      text(onPage([0.5, 1.11]), 'Flops a byte', 'middle'),
      ...points.flatMap(({ mark, input, name, seconds }, at) => [
        text([dots[at][0] + 7, dots[at][1] + 4], mark),
        text([left, top + height + 66 + line * at], `${mark}: ${input}, ${name}, ${formatSeconds(seconds)}`),
      ]),
    ],
  });
}
