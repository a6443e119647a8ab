import type { Overlay } from './results.ts';

const WIDTH = 640;
const ROW = 84;
const [LEFT, RIGHT, TOP, BOTTOM] = [12, 12, 28, 26];
const UNITS: Readonly<Record<string, string>> = { displacement: 'm', velocity: 'm/s', pressure: 'Pa' };
const STYLE = `text{font:11px sans-serif;fill:#1c2430}path{fill:none;stroke-linejoin:round}
.reference{stroke:#b4bcc8;stroke-width:3.5}.ours{stroke:#1f4fb0}.difference{stroke:#d9480f;stroke-width:.8}.axis{stroke:#5b6675}`;

function text(x: number, y: number, words: string, anchor: string = 'start'): string {
  const escaped = words.replace(/[&<]/g, (mark) => `&#${mark.charCodeAt(0)};`);
  return `<text x="${x.toFixed(0)}" y="${y}" text-anchor="${anchor}">${escaped}</text>`;
}

/** A power of ten that makes the difference visible and keeps it within its row. */
function magnification(peak: number, largestDifference: number): number {
  return 10 ** Math.max(0, Math.min(6, Math.floor(Math.log10(peak / largestDifference / 2))));
}

function largest(values: readonly number[]): number {
  return values.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
}

/** A station's components, one above another on one scale: the reference, Lobatto's trace and their difference. */
export function overlaySvg(title: string, { station, quantity, start, interval, components }: Overlay): string {
  const samples = components[0].reference.length;
  const duration = (samples - 1) * interval;
  const floor = TOP + ROW * components.length;
  const xOf = (time: number): number => LEFT + ((WIDTH - LEFT - RIGHT) * (time - start)) / duration;
  const differences = components.map(({ ours, reference }) => ours.map((value, n) => value - reference[n]));
  const peak = largest(components.flatMap(({ reference }) => reference));
  const factor = magnification(peak, largest(differences.flat()));
  const stride = Math.ceil(samples / (2 * WIDTH));

  const curve = (kind: string, row: number, values: readonly number[], gain: number = 1): string => {
    const points = values
      .map((value, n) => [xOf(start + n * interval), TOP + ROW * (row + 0.5 - (0.5 * gain * value) / peak)])
      .filter((_, n) => n % stride === 0);
    return `<path class="${kind}" d="M${points.flatMap((point) => point.map((at) => +at.toFixed(1))).join(' ')}"/>`;
  };
  const rows = components.flatMap(({ name, ours, reference }, row) => [
    curve('reference', row, reference),
    curve('difference', row, differences[row], factor),
    curve('ours', row, ours),
    text(LEFT, TOP + ROW * row + 24, name),
  ]);

  const power = 10 ** Math.floor(Math.log10(duration / 2));
  const step = power * (duration > 10 * power ? 2 : 1);
  const ticks: string[] = [];
  for (let tick = Math.ceil(start / step); tick * step <= start + duration; tick++) {
    const x = xOf(tick * step);
    const label = `${+(tick * step).toPrecision(6)} s`;
    ticks.push(`<path class="axis" d="M${x.toFixed(1)} ${floor + 4}v4"/>`, text(x, floor + 20, label, 'middle'));
  }
  const key = [
    ['reference', 'Reference', WIDTH - 290],
    ['ours', 'Lobatto', WIDTH - 208],
    ['difference', `Difference × ${factor.toLocaleString('en')}`, WIDTH - 140],
  ] as const;

  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${floor + BOTTOM}"><style>${STYLE}</style>`,
    '<rect width="100%" height="100%" fill="#fff"/>',
    text(LEFT, 16, `${title}, ${station}: peak ${peak.toPrecision(3)} ${UNITS[quantity] ?? 'm/s²'}`),
    ...key.map(([kind, words, x]) => `<path class="${kind}" d="M${x} 12h16"/>${text(x + 20, 16, words)}`),
    ...rows,
    `<path class="axis" d="M${LEFT} ${floor + 4}H${WIDTH - RIGHT}"/>`,
    ...ticks,
    '</svg>\n',
  ].join('\n');
}
