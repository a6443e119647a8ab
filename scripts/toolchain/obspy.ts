import { join } from 'node:path';
import { provideCondaPackages } from './conda.ts';
import { TOOL_CACHE } from './system.ts';

const VERSION = '1.4.2';
/** For ASDF and HDF5, for projections, and to lint the tests' scripts. */
const BESIDE = ['h5py', 'pyasdf', 'pyproj', 'pyflakes'];
const PREFIX = join(TOOL_CACHE, `obspy-${VERSION}-${BESIDE.join('-')}`);

/** The path of a Python that has the field's own readers, by which the tests judge our files. Throws `Unavailable`. */
export async function provideObsPy(): Promise<string> {
  await provideCondaPackages(PREFIX, 'ObsPy', [`obspy=${VERSION}`, ...BESIDE]);
  return join(PREFIX, process.platform === 'win32' ? 'python.exe' : 'bin/python');
}
