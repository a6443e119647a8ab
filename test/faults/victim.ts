// The program that is killed. It says on standard error what it has finished, which counts as acknowledged.
import { writeSync } from 'node:fs';
import { openDatabase } from '../../main/store/database.ts';
import { Project } from '../../main/store/project.ts';
import { change, NEXT_MIGRATIONS } from './changes.ts';

const [task, path, first] = process.argv.slice(2);
const say = (line: string) => writeSync(2, `${line}\n`);

if (task === 'migrate') {
  say('ready');
  const began = performance.now();
  openDatabase(path, false, NEXT_MIGRATIONS).close();
  say(`took ${performance.now() - began}`);
} else {
  const project = new Project(path);
  say(`ready, ${project.takeCharge()}`);
  try {
    for (let n = Number(first); ; n++) {
      await change(n).make(project, n);
      say(`saved ${n}`);
    }
  } catch (error) {
    say((error as Error).message);
  }
}
