// A user's script. It is type-checked and run against the installed package.
import { loadModel, loadTraces, planRun, saveRun, simulate } from 'lobatto';

declare const process: { argv: string[] };

const model = await loadModel('node_modules/lobatto/resources/examples/first-light.yaml');
console.log(`${planRun(model).elements} elements`);
const run = await simulate({ ...model, duration: 0.5 }, { backend: process.argv[2] as 'auto' | 'gpu' });
await saveRun('scripted', ['specfem'], run);
console.log(`${new Set(loadTraces('scripted').map((trace) => trace.station)).size} stations read back`);

// @ts-expect-error -- the types must be real, and not `any`
run.record.nothing = 1;
