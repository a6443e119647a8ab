import { formatBytes, formatCount, formatFigure, formatSeconds } from '../../core/exports/amounts.ts';
import type { Model } from '../../core/model/schema.ts';
import { countOf } from '../../core/model/wording.ts';
import { profileDevice } from '../../core/solver/measure/profile.ts';
import { describeReport, type MeshReport } from '../../core/solver/mesh-report.ts';
import { planRun, type Plan } from '../../core/solver/plan.ts';
import type { DeviceProfile } from '../../core/solver/run-types.ts';
import { checkModel } from '../../core/solver/run.ts';
import { costOf, type SweepCost } from '../../core/sweep/cost.ts';
import { expandSweep, sweepWarnings } from '../../core/sweep/expand.ts';
import { chooseBackend, describeDevice, tuningFor, withBackend, type SolverFlags } from './device.ts';
import { located, openInput } from './input.ts';
import { print, printJson, table, warn } from './terminal.ts';

export async function check(path: string, flags: SolverFlags): Promise<void> {
  const choice = chooseBackend(flags);
  const input = await openInput(path, flags.model);
  const { model } = input;
  const quality = await located(input, () => checkModel(model));
  const device = await withBackend(choice, (backend) => profileDevice(backend, tuningFor(flags)));
  const plan = await located(input, () => planRun(model, device));
  const sweep = model.sweep && (await located(input, () => expandSweep(input.document, undefined, device)));
  const warnings = [...input.warnings, ...input.locate(sweep ? sweepWarnings(sweep) : plan.warnings)];

  warn(warnings);
  if (flags.json) {
    const { grid, ...figures } = plan;
    printJson({ name: model.name, ...figures, quality, ...(sweep && { sweep: costOf(sweep) }), warnings, device });
  } else {
    print(describePlan(model, plan, device, quality));
    if (sweep) print(describeSweep(costOf(sweep)));
  }
}

function describePlan(model: Model, plan: Plan, device: DeviceProfile, quality: MeshReport | undefined): string {
  const rows = [
    ['Model', model.name],
    ['Elements', `${formatCount(plan.elements)} of degree ${plan.degree}, with ${formatCount(plan.points)} points`],
    ...(plan.spongeElements > 0 ? [['Sponge', `${formatCount(plan.spongeElements)} of those elements`]] : []),
    [
      'Resolution',
      `${formatFigure(plan.pointsPerWavelength)} points per wavelength at ${formatFigure(model.frequency)} Hz`,
    ],
    ['Valid band', `up to ${formatFigure(plan.band)} Hz`],
    ['Time step', `${model.time?.step ? '' : 'about '}${formatSeconds(plan.dt)}`],
    ['Steps', formatCount(plan.steps)],
    ['Stations', `${formatCount(plan.stations)}, with ${formatCount(plan.samples)} samples each`],
    ['Memory', `${formatBytes(plan.deviceBytes)} on the device, ${formatBytes(plan.traceBytes)} of traces`],
    ['Device', describeDevice(device)],
  ];
  if (plan.expectedSeconds !== undefined) rows.push(['Expected time', formatSeconds(plan.expectedSeconds)]);
  if (plan.fittingFrequency !== undefined) rows.push(['Would fit at', `${formatFigure(plan.fittingFrequency)} Hz`]);
  return table([...rows, ...(quality ? describeReport(quality) : [])], 2);
}

function describeSweep({ runs, meshes, elements, traceBytes, expectedSeconds = 0 }: SweepCost): string {
  const mesh = meshes > 1 ? `${meshes} meshes of up to` : 'one mesh of';
  const cost = `${formatSeconds(expectedSeconds)} and ${formatBytes(traceBytes)} of traces`;
  return `\nIts sweep is ${countOf(runs, 'run')} on ${mesh} ${formatCount(elements)} elements: ${cost} in all.`;
}
