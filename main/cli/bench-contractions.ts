import { formatCount, formatFigure } from '../../core/exports/amounts.ts';
import { InputError } from '../../core/model/input-error.ts';
import { compareContractions } from '../../core/solver/measure/contractions.ts';
import { VERSION } from '../../core/version.ts';
import { chooseBackend, type SolverFlags, withBackend } from './device.ts';
import { print, printJson, say, table } from './terminal.ts';

export async function benchContractions(paths: readonly string[], flags: SolverFlags): Promise<void> {
  if (paths.length > 0 || flags.precision || flags.variant) {
    const message = '--contractions times its own models, in every precision and variant that it needs.';
    throw new InputError({ message, remedy: 'Leave out the inputs, --precision and --variant.' });
  }
  await withBackend(chooseBackend(flags), async (backend) => {
    const trials = await compareContractions(backend, ({ degree, strategy }) =>
      say(`Degree ${degree}, ${strategy}: done.`),
    );
    if (flags.json) return printJson({ version: VERSION, adapter: backend.info.adapter, trials });
    const rows = trials.map(({ degree, strategy, variant = '', elements, secondsPerElement }) => [
      String(degree),
      strategy,
      variant,
      formatCount(elements),
      secondsPerElement === undefined ? 'none' : `${formatFigure(1e9 * secondsPerElement)} ns`,
    ]);
    const notes = new Set(trials.flatMap(({ missing }) => missing ?? []));
    print(
      `${backend.info.adapter}\n\n${table([['Degree', 'Strategy', 'Variant', 'Elements', 'Per element'], ...rows], 3)}\n`,
    );
    print(['The separate passes give K u alone; the others are whole steps.', ...notes].join('\n'));
  });
}
