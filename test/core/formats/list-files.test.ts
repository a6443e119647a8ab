import { describe, expect, test } from 'vitest';
import { degreesAt } from '../../../core/model/geography.ts';
import { positionOf } from '../../../core/model/ground.ts';
import { listedSubfaults } from '../../../core/model/sources.ts';
import { doubtsWith, readWith, refusalWith } from '../../support/files.ts';
import {
  CMTSOLUTION,
  FDSN_TEXT,
  FORCESOLUTION,
  LAYER_TABLE,
  ND,
  NDK,
  QUAKEML,
  SRF,
  STATION_TABLE,
  STATION_XML,
  STATIONS,
} from './sample-files.ts';

const near = (value: number, digits = 6) => expect.closeTo(value, digits);
const asSaved = (text: string) => `\uFEFF${text.replaceAll('\n', '\r\n')}\r\n\r\n`;
const inGerman = (text: string) => text.replaceAll(',', ';').replace(/(\d)\.(\d)/g, '$1,$2');

describe('sources', () => {
  const sources = [{ file: 'f' }];
  // From up, south and east to east, north and up.
  const tensor = { xx: -3e16, yy: 2e16, zz: 1e16, xy: -6e16, xz: 5e16, yz: -4e16 };

  test.each([
    ['CMTSOLUTION', CMTSOLUTION],
    ['CMTSOLUTION as Windows saves it', asSaved(CMTSOLUTION)],
    [
      'CMTSOLUTION with the year joined on and Fortran exponents',
      CMTSOLUTION.replace(' PDE 2020', 'PDEW2020').replaceAll('e+23', 'D+23'),
    ],
    ['NDK', NDK],
    ['NDK as Windows saves it', asSaved(NDK)],
    ['QuakeML', QUAKEML],
  ])('%s gives the tensor, the place and the centroid time', (_, f) => {
    const model = readWith({ sources }, { f });
    const [{ at, pulse, ...source }] = model.sources;
    expect(source.tensor).toEqual(tensor);
    expect({ ...degreesAt(model, at!.x, at!.y), depth: at!.depth ?? -at!.z! }).toEqual({
      latitude: near(46),
      longitude: near(8),
      depth: 9000,
    });
    expect(Date.parse(model.originTime!) / 1000 + (pulse as { centre: number }).centre).toBe(
      Date.parse('2020-03-14T15:09:28Z') / 1000,
    );
    expect(model.time?.start).toBeLessThan(0);
  });

  test('under high ground QuakeML’s depth is below sea level, and CMTSOLUTION’s below the ground', () => {
    const terrain = { hills: [{ x: 0, y: 0, height: 2000, width: 30_000 }] };
    const zOf = (f: string) => {
      const model = readWith({ sources, terrain }, { f });
      return positionOf(model, model.sources[0].at!)[2];
    };
    expect([QUAKEML, QUAKEML.replace('9000', '-500'), CMTSOLUTION].map(zOf)).toEqual([-9000, 500, near(-7000, 0)]);
  });

  test('XML’s character references are read once', () => {
    const title = '<description><text>M&#233;xico &#x41; &amp;#66;</text><type>earthquake name</type></description>';
    const f = QUAKEML.replace('<origin ', `${title}<origin `);
    expect(readWith({ sources }, { f }).sources[0].name).toBe('México A &#66;');
  });

  test('an origin time that the model has is kept, and the event is timed from it', () => {
    expect(
      readWith({ sources, originTime: '2020-03-14T15:09:16.5Z' }, { f: CMTSOLUTION }).sources[0].pulse,
    ).toMatchObject({ centre: 11.5 });
  });

  test('of several events one must be chosen, by name or number', () => {
    const f = CMTSOLUTION + CMTSOLUTION.replace('QUAKE1', 'QUAKE2').replace('26.50', '36.50');
    expect(refusalWith({ sources }, { f })).toMatch(
      /^f: sources\[0\].file: The file has 2 events.*"QUAKE1" and "QUAKE2"/,
    );
    for (const event of ['quake2', 2])
      expect(readWith({ sources: [{ file: 'f', event }] }, { f }).originTime).toBe('2020-03-14T15:09:36.5Z');
    expect(readWith({ sources: [{ file: 'f', event: 'all' }] }, { f }).sources.map(({ pulse }) => pulse)).toMatchObject(
      [{ centre: 1.5 }, { centre: 11.5 }],
    );
  });

  test('FORCESOLUTION gives a force along its direction', () => {
    const { force } = readWith({ sources }, { f: FORCESOLUTION }).sources[0];
    expect([force!.x, force!.y / force!.z]).toEqual([0, near(-0.75)]);
  });

  test('SRF gives subfaults in SI units, over all segments', () => {
    const subfaults = listedSubfaults(readWith({ sources }, { f: asSaved(SRF) }).sources[0]);
    expect(subfaults).toMatchObject([
      {
        at: { depth: 5000 },
        strike: 90,
        rake: 30,
        slip: 0.5,
        area: 2e6,
        rigidity: 2.25e10,
        onset: 1,
        slipRate: [0, 1, 0],
        interval: 0.5,
      },
      { at: { depth: 6000 }, strike: 100, rake: 30, slip: 0.5, onset: 2 },
      { at: { depth: 6000 }, rake: 120, slip: 0.25, slipRate: [0, 0.5, 0] },
    ]);
    expect(doubtsWith({ sources }, { f: `${SRF}8.1 46 5` })).toMatch(/end on line 16. What follows is not read/);
  });

  test.each([
    [QUAKEML.replace(/<focalMechanism.*<\/focalMechanism>/s, ''), /no focal mechanism or moment tensor/],
    [CMTSOLUTION.replace('Mtp:       6.000000e+23\n', ''), /^f:12: .*Mtp/],
    [
      CMTSOLUTION.replace('latitude:       46', 'latitude:        8').replace(
        'longitude:       8',
        'longitude:      46',
      ),
      /^f:1: .*would be inside with the two swapped/,
    ],
    [SRF.slice(0, -8), /^f:15: .*ends early/],
    ['Dear diary', /not a file of sources/],
  ])('refuses with the cause and the place: %#', (f, cause) => {
    expect(refusalWith({ sources }, { f })).toMatch(cause);
  });
});

describe('stations', () => {
  const receivers = [{ file: 'f' }];

  test.each([
    ['STATIONS', STATIONS],
    ['STATIONS with tabs and a comment', asSaved(`# ours\n${STATIONS.replaceAll(' ', '\t')}`)],
    ['StationXML, by the latest epoch', STATION_XML],
    ['FDSN text', asSaved(FDSN_TEXT)],
    ['FDSN text from a spreadsheet', `Our stations|||\n${FDSN_TEXT.replaceAll('.', ',').replaceAll('\n', '|\n|||\n')}`],
    ['CSV', STATION_TABLE],
    [
      'CSV with semicolons, decimal commas and a title',
      asSaved(`Our stations\n\n${inGerman(STATION_TABLE).replace('latitude', 'LATITUDE')}`),
    ],
  ])('%s', (_, f) => {
    const model = readWith({ receivers }, { f });
    expect(
      model.receivers.map(({ network, name, at }) => ({
        network,
        name,
        ...degreesAt(model, at!.x, at!.y),
        depth: at!.depth,
      })),
    ).toEqual([
      { network: 'CH', name: 'A1', latitude: near(46.1), longitude: near(8.2), depth: 0 },
      { network: 'CH', name: 'B2', latitude: near(45.9), longitude: near(7.8), depth: 25 },
    ]);
  });

  test('a station is where it was at the origin time', () => {
    const model = readWith({ receivers, originTime: '2005-01-01' }, { f: STATION_XML });
    expect(degreesAt(model, model.receivers[0].at!.x, model.receivers[0].at!.y)).toEqual({
      latitude: near(46.2),
      longitude: near(8.3),
    });
  });

  test('those outside the domain are named, and a swap is suspected', () => {
    const f = `${STATIONS}FAR CH 48 8 0 0\nODD CH 8.1 46.1 0 0\n`;
    expect(readWith({ receivers }, { f }).receivers).toHaveLength(2);
    expect(doubtsWith({ receivers }, { f })).toMatch(
      /outside the domain: 2 stations, CH.FAR and CH.ODD. With the two coordinates swapped/,
    );
    expect(refusalWith({ receivers }, { f: 'ODD CH 8.1 46.1 0 0\n' })).toMatch(/Every station is outside.*swapped/);
  });

  test('names that look like formulas, paths or markup stay text', () => {
    const f = STATION_TABLE.replace('A1', '=A1').replace('B2', '../x') + 'CH,<b>,46,8,0\n';
    expect(readWith({ receivers }, { f }).receivers.map(({ name }) => name)).toEqual(['=A1', '../x', '<b>']);
  });

  test('a fault of a later item is reported where that item is written', () => {
    const late = { name: 'LATE', at: { latitude: 46 } };
    expect(refusalWith({ receivers: [...receivers, late] }, { f: STATIONS })).toMatch(/^m.json:\d+: receivers\[1\]/);
  });
});

describe('layers', () => {
  const layers = [{ file: 'f' }];

  test.each([
    ['clean', LAYER_TABLE],
    ['with semicolons, decimal commas and a title', asSaved(`Site 3\n${inGerman(LAYER_TABLE)}`)],
    ['with tabs, in capitals', LAYER_TABLE.replaceAll(',', '\t').toUpperCase()],
    ['in SI units, with Fortran exponents', 'h vp vs rho qs\n2.5d3 4500 2500 2400 100\n0 6500 3500 2800 400\n'],
  ])('a table, %s', (_, f) => {
    expect(readWith({ layers }, { f }).layers).toEqual([
      { thickness: 2500, vp: 4500, vs: 2500, rho: 2400, qs: 100 },
      { vp: 6500, vs: 3500, rho: 2800, qs: 400 },
    ]);
  });

  test('a profile has gradients between its nodes', () => {
    expect(readWith({ layers }, { f: ND }).layers).toEqual([
      { thickness: 2500, vp: 4500, vs: 2500, rho: 2400, qp: 200, qs: 100 },
      { name: 'mantle', vp: 6000, vs: 3500, rho: 2800, qp: 800, qs: 400, gradient: { vp: 0.02 } },
    ]);
  });

  test.each([
    LAYER_TABLE.replace('2.5,4.5', '#DIV/0!,4.5'),
    ND.replace('0 4.5', '#N/A 4.5').replace('#N/A', '0 4 2 2 9 9\n#N/A'),
    'h\tvp\tvs\tqs\n9\t4000\t2000\t#REF!\n0\t5000\t3000\t9',
  ])('a spreadsheet’s error is no comment: %#', (f) => {
    expect(refusalWith({ layers }, { f })).toMatch(/^f:2: .*"#.*not a number/);
  });

  test('km/s under a heading of m/s is refused, and a unit that is guessed is reported', () => {
    expect(refusalWith({ layers }, { f: LAYER_TABLE.replaceAll('km/s', 'm/s') })).toMatch(
      /^f:2: .*should be in m\/s.*look like km\/s/,
    );
    expect(doubtsWith({ layers }, { f: LAYER_TABLE.replaceAll(' (km/s)', '') })).toMatch(
      /vp has no unit, and is taken to be in km\/s/,
    );
  });
});
