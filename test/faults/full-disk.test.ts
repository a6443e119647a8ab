import { beforeEach } from 'vitest';
import { testFullDisk } from './full-disk.ts';

beforeEach(({ skip }) => skip(process.platform === 'win32', 'Windows has no ulimit'));

// A limit on the size of each file needs no privileges.
testFullDisk((kilobytes) => ['sh', '-c', `ulimit -f ${2 * kilobytes}; exec "$@"`]);
