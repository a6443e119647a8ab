import { expect, test } from 'vitest';
import { emptyTraceSet, traceOf, type Station } from '../../../core/model/traces.ts';
import { quantitiesOn, quantityAt } from '../../../core/seismograms/quantities.ts';
import { VIEWS } from '../../../core/seismograms/views/views.ts';
import { finish } from '../../../core/seismograms/work.ts';
import { makeRun, pulse, requestOf, station, studyOf } from './fixtures.ts';

const STATIONS: Station[] = [
  { ...station('H', 100, 0), quantities: ['pressure'] },
  { ...station('OBS', 200, 0), quantities: ['velocity', 'pressure', 'strain'] },
  ...[30, 10].map((distance): Station => ({
    ...station(`F${distance}`, 5, 0),
    quantities: ['strainRate'],
    cable: { name: 'F', distance },
  })),
];

const traces = emptyTraceSet(
  {
    start: 0,
    interval: 0.01,
    sampleCount: 1001,
    stations: STATIONS,
    quantities: ['velocity', 'pressure', 'strain', 'strainRate'],
  },
  'double',
);
for (const index of [0, 1])
  traceOf(traces, 'pressure', index, 0).forEach((_, n, values) => (values[n] = (index + 1) * pulse(0.01 * n)));
const run = { ...makeRun(), traces };

test('a station shows the chosen quantity if it has it, and else its own', () => {
  expect(quantitiesOn(traces)).toEqual([
    'displacement',
    'velocity',
    'acceleration',
    'pressure',
    'strain',
    'strainRate',
  ]);
  expect([0, 1, 2].map((index) => quantityAt(traces, index, 'displacement'))).toEqual([
    'pressure',
    'displacement',
    'strainRate',
  ]);
});

test('a section holds only the stations with its quantity, and a fibre’s lie along the cable', () => {
  const tablesOf = (quantity: 'pressure' | 'strainRate', selected: number) =>
    finish(VIEWS.section.tables(requestOf(studyOf(run, undefined, { quantity }), {}, { station: selected })))[0]
      .columns;
  const pressures = tablesOf('pressure', 0);
  expect(pressures.map(({ heading }) => heading)).toEqual([
    'time (s)',
    'XX.H P pressure (Pa)',
    'XX.OBS P pressure (Pa)',
  ]);
  expect(pressures[2].values()[400]).toBe(2);
  expect(tablesOf('strainRate', 2).map(({ heading }) => heading)).toEqual([
    'time (s)',
    'XX.F10 F strain rate (1/s)',
    'XX.F30 F strain rate (1/s)',
  ]);
});

test('strain has six panels, and an overlay without it is no partner', () => {
  const study = studyOf(run, makeRun({ stations: [station('OBS', 200, 0)] }), { quantity: 'strain' });
  const { panels, legend } = finish(VIEWS.traces.figure(requestOf(study, {}, { station: 1 })));
  expect([panels.length, legend]).toEqual([6, []]);
  expect(study.channels.map(({ code }) => code)).toEqual(['EE', 'NN', 'ZZ', 'EN', 'EZ', 'NZ']);
});
