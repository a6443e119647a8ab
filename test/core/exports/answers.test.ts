import { fromArrayBuffer } from 'geotiff';
import { describe, expect, test } from 'vitest';
import { svgOf } from '../../../core/exports/figure/svg-surface.ts';
import { answerFiles, answerRecord } from '../../../core/exports/response/answer-files.ts';
import { convergenceFigure } from '../../../core/exports/response/convergence-figure.ts';
import { amplificationFigure, stationFigure } from '../../../core/exports/response/harmonic-figures.ts';
import { fringes, lineOfSight } from '../../../core/exports/response/line-of-sight.ts';
import { displacementFigure, fringeFigure } from '../../../core/exports/response/static-figures.ts';
import { ANSWERED as model, HARMONIC, motionAt, STALLED, STATIC } from '../../support/answers.ts';

const FROM_THE_WEST = { azimuth: 90, incidence: 30, wavelength: 0.056 };

async function filesOf(...input: Parameters<typeof answerFiles>) {
  const files = new Map<string, Uint8Array>();
  for await (const { name, bytes } of answerFiles(...input)) files.set(name, bytes);
  const text = (name: string) => new TextDecoder().decode(files.get(name));
  const image = async (name: string) => (await fromArrayBuffer(files.get(name)!.slice().buffer)).getImage();
  return { names: [...files.keys()], text, image, lines: (name: string) => text(name).trimEnd().split('\n') };
}

describe('the line of sight', () => {
  test('a radar that looks east sees uplift and westward motion come towards it', () => {
    const [east, north, up] = lineOfSight([1, 0, 0, 0, 1, 0, 0, 0, 1], FROM_THE_WEST);
    expect(east).toBeCloseTo(-0.5, 6);
    expect(north).toBeCloseTo(0, 6);
    expect(up).toBeCloseTo(Math.sqrt(3) / 2, 6);
    expect(lineOfSight([0, 1, 0], { ...FROM_THE_WEST, azimuth: 180 })[0]).toBeCloseTo(0.5, 6);
  });

  test('the phase rises with the range, by a turn for half a wavelength', () => {
    const phases = fringes(Float32Array.of(-0.007, 0.007, -0.035, 0.28), FROM_THE_WEST);
    [Math.PI / 2, -Math.PI / 2, Math.PI / 2, 0].forEach((phase, index) => expect(phases[index]).toBeCloseTo(phase, 4));
  });
});

describe('a static solve', () => {
  test('has its offsets in metres, with codes that stay text', async () => {
    const { names, lines } = await filesOf(model, STATIC);
    expect(names).toEqual(['offsets.csv', 'displacement.csv', 'displacement.tif', 'displacement.svg']);
    expect(lines('offsets.csv')).toEqual([
      'network,station,east,north,up',
      'XX,A,0.01,0.04,0.005',
      `'=1+1,"a,""b""",-0.02,0.02,0.005`,
    ]);
  });

  test('has maps whose values lie at their places', async () => {
    const { names, lines, image } = await filesOf(model, STATIC, { look: FROM_THE_WEST, formats: ['csv', 'geotiff'] });
    expect(names.slice(3)).toEqual(['line-of-sight.tif', 'fringes.tif']);
    const [heading, ...rows] = lines('displacement.csv');
    expect(heading).toBe('x,y,longitude,latitude,east,north,up,line_of_sight');
    expect(rows).toHaveLength(77);
    expect(rows).toContain('0,0,7,45,0,0,0.01,0.008660254');

    const tiff = await image('displacement.tif');
    expect(tiff.getBoundingBox()).toEqual([-4500, -3500, 6500, 3500]);
    const bands = (await tiff.readRasters()) as unknown as Float32Array[];
    // The second row from the north, and the third column.
    const [east, north, up] = motionAt([-2000, 2000]);
    expect(Array.from(bands, (band) => band[13])).toEqual([east, north, up].map(Math.fround));
    const [towards] = (await (await image('line-of-sight.tif')).readRasters()) as unknown as Float32Array[];
    expect(towards[13]).toBeCloseTo(-east / 2 + (up * Math.sqrt(3)) / 2, 7);
  });

  test('has arrows that point the way the ground went, and fringes finer than its grid', () => {
    const [{ arrows, outlines }] = displacementFigure(STATIC, { model }).panels;
    expect(outlines).toHaveLength(2);
    for (const { x, y, right, up } of arrows!.list) {
      expect(right).toBeCloseTo(0.01 * x, 3);
      expect(up).toBeCloseTo(0.02 * y, 3);
    }
    // Seen from above, the ground rises 1 cm from west to east: 20 fringes of half a millimetre, across 10 cells.
    const { raster } = fringeFigure(STATIC, { model }, { azimuth: 0, incidence: 0, wavelength: 0.001 }).panels[0];
    const row = raster!.values.subarray(0, raster!.columns);
    expect(row.filter((phase, at) => at > 0 && phase > row[at - 1])).toHaveLength(20);
  });

  test('says in its figures and its record that it stalled, and keeps the name as text', async () => {
    const { text } = await filesOf(model, STALLED, { formats: ['svg'] });
    expect(text('displacement.svg')).toMatch(/NOT CONVERGED \(residual 2.5e-5\).*Hill &lt;b&gt; &amp; dale/);
    expect((await filesOf(model, STATIC)).text('displacement.svg')).not.toContain('CONVERGED');
    expect(answerRecord(model, STALLED, [])).toMatchObject({
      status: 'stalled',
      error:
        'The solve did not converge: its relative residual is 2.5e-5, and 1e-8 was asked for. Rounding is in the way.',
    });
  });
});

describe('a harmonic solve', () => {
  test('has amplitude and phase at each station, and a map for each frequency', async () => {
    const { names, lines } = await filesOf(model, HARMONIC, { formats: ['csv'] });
    expect(names).toEqual(['response.csv', 'amplification-0.25Hz.csv', 'amplification-1Hz.csv']);
    const [heading, , first, , second] = lines('response.csv');
    expect(heading).toBe(
      'network,station,frequency,east_amplitude,east_phase,north_amplitude,north_phase,up_amplitude,up_phase,amplification',
    );
    expect(first).toBe('XX,A,1,5,53.1301023542,2,-90,1,180,2');
    expect(second).toBe(`'=1+1,"a,""b""",1,1,0,0,0,1,90,`);
    expect(lines('amplification-1Hz.csv').at(-1)).toMatch(/^6000,3000,[\d.]+,[\d.]+,1,90,0,0,2,0,3.5$/);
  });

  test('draws no phase for a component that does not move', () => {
    const { panels, readout } = stationFigure(HARMONIC, 1);
    expect(panels[1].marks!.map(({ y }) => y)).toEqual([0, 0, 90, 90]);
    expect(readout(0.3)).toMatch(/^0.25 Hz +east 25 cm at 0°/);
  });
});

test('convergence is drawn from the first point on, and past residuals that have no logarithm', () => {
  const { panels, x } = convergenceFigure(
    [
      {
        history: [
          [0, 1],
          [30, NaN],
          [50, 0],
        ],
      },
    ],
    1e-6,
    '',
  );
  expect(panels[0].curves[1].y).toEqual([1]);
  expect([...x.range, ...panels[0].y.range].every(Number.isFinite)).toBe(true);
});

test('a map that is a thin strip still has a scale for its colours', async () => {
  const strip = { ...HARMONIC, grid: { ...HARMONIC.grid, y: [-100, 100] as const } };
  const [line] = strip.lines;
  const figure = amplificationFigure(strip, { model }, { ...line, amplification: line.amplification.map(() => 77) });
  expect(await svgOf(figure, { width: 700, height: 500 })).toMatch(/>60</);
});

test('a transform that did not settle says so on its figures, though it has no residual', () => {
  const ringing = { ...HARMONIC, status: 'stalled', transform: { duration: 9, stalled: 'It rings.' } } as const;
  expect(stationFigure(ringing, 0).caption).toMatch(/^NOT CONVERGED \(the ground still rings\)/);
});
