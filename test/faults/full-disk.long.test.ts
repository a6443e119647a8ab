import { spawnSync } from 'node:child_process';
import { beforeEach } from 'vitest';
import { testFullDisk } from './full-disk.ts';

const NAMESPACE = ['unshare', '--map-root-user', '--mount'];

beforeEach(({ skip }) =>
  skip(spawnSync(NAMESPACE[0], [...NAMESPACE.slice(1), 'true']).status !== 0, 'no user namespaces'),
);

// A real disk that fills: the folder is moved into a small one in memory, seen by this command alone, and back afterwards.
testFullDisk((kilobytes) => [
  ...NAMESPACE,
  'sh',
  '-c',
  `home=$PWD; disk=$(mktemp -d)
   mount -t tmpfs -o size=$(($(du -sk . | cut -f1) + ${kilobytes}))k tmpfs "$disk" && cp -R . "$disk" && cd "$disk" || exit 9
   "$@"; status=$?
   cp -R . "$home"; cd "$home"; umount "$disk"; rmdir "$disk"; exit $status`,
]);
