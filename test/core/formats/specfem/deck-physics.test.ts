import { expect, test } from 'vitest';
import { elementCount } from '../../../../core/mesh/mesh.ts';
import { meshOf } from '../../../../core/mesh/model-mesh.ts';
import { groundMaterials } from '../../../../core/model/ground-materials.ts';
import type { Model } from '../../../../core/model/schema.ts';
import { planRun } from '../../../../core/solver/plan.ts';
import { relaxationWeights } from '../../../../core/solver/relaxation.ts';
import { cmt, CMT, interfaces, level, MESH, meshFile, PAR, parFile, read, ROCK } from './sample-deck.ts';

const countOf = (model: Model) => elementCount(meshOf(model, planRun(model).grid));

test('attenuation takes SPECFEM3D’s fit, over the band that the mesh gives', () => {
  const { model } = read({
    [PAR]: parFile({ ATTENUATION: true, ATTENUATION_f0_REFERENCE: 1.5, COMPUTE_FREQ_BAND_AUTOMATIC: true }),
    [MESH]: meshFile({}, ['1 2500 3400 1900 45 20 0 2']),
  });
  const top = 1900 / (0.99 * 1.25 * 500);
  expect(model.attenuation).toEqual({
    fit: 'specfem',
    reference: 1.5,
    band: [expect.closeTo(top / 10 ** 1.75, 9), expect.closeTo(top, 9)],
  });
  expect(model.layers).toMatchObject([{ qKappa: 45, qMu: 20 }]);
});

test('a deck’s solids answer a wave as SPECFEM3D’s own recurrence does', () => {
  const [time, dt, frequency] = [0.06, 0.012, 1.1];
  const attenuation = { times: [time], relaxation: () => ({ unrelaxed: 1, defects: [] }) };
  const strain = (step: number) => Math.sin(2 * Math.PI * frequency * dt * step);
  const z = -dt / time;
  const [alpha, beta, gamma] = [Math.exp(z), -z * (1 / 2 + z / 3 + z ** 2 / 8), -z * (1 / 2 + z / 6 + z ** 2 / 24)];
  const guessed = (step: number) => 2 * strain(step - 1) - strain(step - 2);
  const worstOf = ([now, decay, next]: number[]) => {
    let [theirs, memory, worst] = [0, 0, 0];
    for (let step = 0; step < 400; step++) {
      theirs = alpha * theirs + beta * guessed(step - 1) + gamma * guessed(step);
      const ours = memory + now * strain(step);
      memory = decay * ours + next * strain(step);
      if (step > 200) worst = Math.max(worst, Math.abs(ours - theirs));
    }
    return worst;
  };
  expect(worstOf(relaxationWeights(attenuation, dt))).toBeGreaterThan(5e-3);
  expect(worstOf(relaxationWeights({ ...attenuation, extrapolatedAt: frequency }, dt))).toBeLessThan(5e-4);
});

test('a source in a fluid becomes an explosion of the same size', () => {
  const { model } = read({
    [MESH]: meshFile({}, [ROCK, '2 1000 1500 0 9999 9999 0 1'], ['1 6 1 5 1 2 1', '1 6 1 5 3 4 2']),
    [CMT]: cmt({ depth: 0.63 }),
  });
  const size = model.sources[0].tensor!.xx;
  expect(model.sources[0].tensor).toEqual({ xx: size, yy: size, zz: size, xy: 0, xz: 0, yz: 0 });
  // Its Gaussian has unit area, and half a second is 1.628 times its width.
  const peak = 1.628 / (0.5 * Math.sqrt(Math.PI));
  expect(size / peak / 1e13).toBeCloseTo(Math.sqrt((1 + 4 + 9 + 2 * (16 + 25 + 36)) / 3), 9);
  expect(model.layers.map(({ vs }) => vs)).toEqual([0, 1900]);
});

test('a tomography file gives the speeds', () => {
  const rows = [-2000, 0].flatMap((z) =>
    [0, 2500].flatMap((y) => [0, 3000].map((x) => `${x} ${y} ${z} 4000 ${1800 - z / 10} 2400\n`)),
  );
  const { model, files } = read({
    [MESH]: meshFile({}, ['-1 tomography elastic a.xyz 0 2'], ['1 6 1 5 1 4 -1']),
    'DATA/tomo_files/a.xyz': `0 0 -2000 3000 2500 0\n3000 2500 2000\n2 2 2\n0 9e3 0 9e3 0 9e3\n${rows.join('')}`,
  });
  expect([...files.keys()]).toEqual(['DATA/tomo_files/a.xyz']);
  expect(groundMaterials(model).layers[0].at?.(100, 100, -500).vs).toBeCloseTo(1850, 3);
});

test('a cavity removes the elements that are centred in it', () => {
  const { model } = read({ 'DATA/meshfem3D_files/no_cavity.dat': '# n\n1\n# box\n2000 3000 0 500 -1500 -1000\n' });
  expect(countOf(model)).toBe(6 * 5 * 4 - 2);
});

test('a doubling puts SPECFEM3D’s bricks in its two sheets', () => {
  const { model } = read({
    [MESH]: meshFile(
      { NEX_XI: 8, NEX_ETA: 8, USE_REGULAR_MESH: false, NDOUBLINGS: 1, NZ_DOUBLING_1: 3 },
      [ROCK],
      ['1 8 1 8 1 5 1'],
    ),
    ...interfaces(level(0, 5)),
    [PAR]: parFile({ DT: 0.002 }),
  });
  // One coarse sheet, four bricks of 32 elements, and two fine sheets.
  expect(countOf(model)).toBe(4 * 4 + 4 * 32 + 2 * 8 * 8);
});

test('a C-PML becomes a sponge, and the user is told', () => {
  const { model, warnings } = read({ [PAR]: parFile({ PML_CONDITIONS: true, STACEY_ABSORBING_CONDITIONS: false }) });
  expect(model.boundaries).toMatchObject({ sides: 'sponge', bottom: 'sponge', top: 'free' });
  expect(warnings).toMatchObject([
    { file: PAR, line: 9, message: expect.stringContaining('takes the place of the C-PML') },
  ]);
});
