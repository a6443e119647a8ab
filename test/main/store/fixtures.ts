import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { Project } from '../../../main/store/project.ts';
import { scratchFolder } from '../../support/scratch.ts';

export { scratchFolder };
export * from './samples.ts';

export function openProject(path = join(scratchFolder(), 'study.lobatto')) {
  const project = new Project(path, { create: true });
  onTestFinished(() => project.close());
  return project;
}
