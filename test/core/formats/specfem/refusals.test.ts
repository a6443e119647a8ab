import { expect, test } from 'vitest';
import { cmt, CMT, force, FORCE, INTERFACES, MESH, PAR, ROCK, STATIONS, type Files } from './sample-deck.ts';
import { interfaces, level, meshFile, parFile, read, refusal, sampleDeck } from './sample-deck.ts';

test.each<[string, string | number | boolean]>([
  ['GRAVITY', true],
  ['USE_LDDRK', true],
  ['LTS_MODE', true],
  ['COUPLE_WITH_INJECTION_TECHNIQUE', true],
  ['SIMULATION_TYPE', 3],
  ['NOISE_TOMOGRAPHY', 1],
  ['MODEL', '1d_prem'],
  ['NUMBER_OF_SIMULTANEOUS_RUNS', 2],
])('%s = %s is refused at its line', (key, value) => {
  const text = parFile({ [key]: value });
  const line = text.split('\n').findIndex((row) => row.startsWith(`${key} =`)) + 1;
  expect(refusal({ [PAR]: text })).toMatch(new RegExp(`^${PAR}:${line}: ${key}: .* is not supported`));
});

const withMaterial = (row: string): Files => ({ [MESH]: meshFile({}, [row], [`1 6 1 5 1 4 ${row.split(' ')[0]}`]) });
const withRegions = (...rows: string[]): Files => ({ [MESH]: meshFile({}, [ROCK], rows) });
const withForce = (text: string): Files => ({ [PAR]: parFile({ USE_FORCE_POINT_SOURCE: true }), [FORCE]: text });

test.each<[string, Files, RegExp]>([
  ['a missing tomography file', withMaterial('-1 tomography elastic a.xyz 0 2'), /:16: The deck has no .*a.xyz/],
  ['doublings that are not given', { [MESH]: meshFile({ USE_REGULAR_MESH: false }) }, /:14: .*lacks NDOUBLINGS/],
  [
    'two kinds of boundary',
    { [PAR]: parFile({ PML_CONDITIONS: true }) },
    /:10: STACEY_ABS.*C-PML is asked for as well/,
  ],
  [
    'an ocean load',
    { [PAR]: parFile({ APPROXIMATE_OCEAN_LOAD: true }), ...interfaces(level(-100, 4)) },
    /ocean load is not supported/,
  ],
  ['faults', { 'DATA/Par_file_faults': '' }, /Par_file_faults: Dynamic faults are not supported/],
  [
    'half an external mesh',
    { [MESH]: undefined, 'MESH-default/nummaterial_velocity_file': '' },
    /has no MESH-default\/mesh_file/,
  ],
  ['no motion saved', { [PAR]: parFile({ SAVE_SEISMOGRAMS_DISPLACEMENT: false }) }, /:15: .*No kind of seismogram/],
  ['a misspelt key', { [PAR]: parFile().replace('ATTENUATION', 'ATENUATION') }, /:7: .*Did you mean ATTENUATION\?/],
  ['a misspelt mesh key', { [MESH]: meshFile().replace('NEX_ETA', 'NEX_ETTA') }, /:11: .*Did you mean NEX_ETA\?/],
  ['an unknown key that is on', { [PAR]: parFile({ WARP_SPEED: true }) }, /:18: WARP_SPEED: .*no such key/],
  ['mesh keys out of order', { [MESH]: meshFile().replace(/(NEX_XI.*\n)(.*\n)/, '$2$1') }, /fixed order/],
  ['a decimal comma', { [PAR]: parFile({ DT: '0,01' }) }, /:5: DT: "0,01" is not a number/],
  ['spaced thousands', { [PAR]: parFile({ NSTEP: '2 000' }) }, /:4: NSTEP: "2 000" is not a number/],
  ['a decimal comma in a row', { [STATIONS]: 'A XX 19,5 2300 0 0' }, /STATIONS:1: latitude: "19,5" is not a number/],
  ['a switch that is not one', { [PAR]: parFile({ ATTENUATION: 'no' }) }, /:7: ATTENUATION: "no" is not a switch/],
  ['UTF-16', { [PAR]: Uint8Array.of(0xff, 0xfe, 0x44, 0) }, /Par_file: This is not UTF-8/],
  ['vs too high for vp', withMaterial('1 2500 3400 3300 9999 9999 0 2'), /Mesh_Par_file:16: .*vs/],
  ['a gap in the regions', withRegions('1 6 1 5 1 3 1', '1 5 1 5 4 4 1'), /No region holds element \(6, 1, 4\)/],
  ['a region over the top', withRegions('1 6 1 5 1 5 1'), /:18: The region ends at element 5/],
  ['an unknown material', withRegions('1 6 1 5 1 4 7'), /:18: material: There is no material 7/],
  ['crossing interfaces', interfaces(level(10, 2), level(0, 2)), /interfaces.dat:4: .*not above the one before/],
  ['a missing file of heights', { 'DATA/meshfem3D_files/z0.dat': undefined }, /interfaces.dat:3: .*has no .*z0.dat/],
  ['a huge mesh', { [MESH]: meshFile({ NEX_XI: 1e6, NEX_ETA: 1e6 }) }, /:10: NEX_XI: .*limit/],
  ['metres taken for degrees', { [PAR]: parFile({ SUPPRESS_UTM_PROJECTION: false }) }, /:6: longitude: 1210 is not/],
  ['a station beside the mesh', { [STATIONS]: 'A XX 9 9 0 0\nFAR XX 2600 9 0 0' }, /:2: Station XX.FAR, .* outside/],
  ['a station under it', { [STATIONS]: 'DEEP XX 9 9 0 2100' }, /:1: Station XX.DEEP, .* below the floor/],
  ['a station over it', { [STATIONS]: 'HIGH XX 9 9 0 -100' }, /:1: Station XX.HIGH, .* above the top/],
  ['a depth in metres', { [CMT]: cmt({ depth: 630 }) }, /CMTSOLUTION:7: depth: Source 1, .*below the floor.* km/],
  ['a depth under a free floor', { [PAR]: parFile({ BOTTOM_FREE_SURFACE: true }) }, /measures depth from the floor/],
  ['a row left out', { [CMT]: cmt().replace(/time shift.*\n/, '') + cmt() }, /:3: .*where the time shift belongs/],
  ['an unknown time function', withForce(force({ type: 7 })), /FORCESOLUTION:7: .*no time function 7/],
  ['a Ricker wavelet of no frequency', withForce(force({ type: 1, half: 0 })), /FORCESOLUTION:3: .*not positive/],
])('%s is refused', (_, files, message) => expect(refusal(files)).toMatch(message));

test('what is defined but unused, or unknown but off, does not stop a run', () => {
  const { warnings } = read({
    [MESH]: meshFile({}, [ROCK, '2 1000 1500 0 9999 9999 0 1']),
    [PAR]: parFile({ WARP_SPEED: false }),
    'DATA/meshfem3D_files/no_cavity.dat': '# how many\n0\n',
  });
  expect(warnings).toMatchObject([{ file: PAR, line: 18, field: ['WARP_SPEED'] }]);
});

test.each([PAR, MESH, INTERFACES, 'DATA/meshfem3D_files/z0.dat', CMT])('%s, cut anywhere, is never misread', (path) => {
  const whole = sampleDeck()[path] as string;
  const { model } = read();
  for (let length = 0; length < whole.trimEnd().length; length++) {
    const cut = { [path]: whole.slice(0, length) };
    if (cut[path].includes('GPU_MODE = .')) expect(read(cut).model).toEqual(model);
    else expect(refusal(cut), cut[path].slice(-20)).toContain(path);
  }
});
