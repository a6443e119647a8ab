import { type ChildProcess, execFileSync, spawn, spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { lookup } from 'node:dns/promises';
import { once } from 'node:events';
import { chmodSync, existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { hostname, tmpdir, userInfo } from 'node:os';
import { join } from 'node:path';
import { vi } from 'vitest';
import { requireAptPackages, Unavailable } from '../../scripts/toolchain/system.ts';

export const PARTITION = 'trial';
const PATIENCE = { timeout: 600_000, interval: 200 };

async function freePorts(count: number) {
  const servers = Array.from({ length: count }, () => createServer().listen(0, '127.0.0.1'));
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const ports = servers.map((server) => (server.address() as AddressInfo).port);
  await Promise.all(servers.map((server) => once(server.close(), 'close')));
  return ports;
}

function configuration(folder: string, [controllerPort, nodePort]: number[]) {
  const [host, { username }] = [hostname().split('.')[0], userInfo()];
  return `ClusterName=trial
SlurmctldHost=${host}(127.0.0.1)
SlurmctldPort=${controllerPort}
SlurmdPort=${nodePort}
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=${username}
SlurmdUser=${username}
AuthInfo=socket=${folder}/munge.socket
StateSaveLocation=${folder}/state
SlurmdSpoolDir=${folder}/spool
SlurmctldPidFile=${folder}/slurmctld.pid
SlurmdPidFile=${folder}/slurmd.pid
SlurmctldLogFile=${folder}/slurmctld.log
SlurmdLogFile=${folder}/slurmd.log
MailProg=/bin/true
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
NodeName=${host} NodeAddr=127.0.0.1 CPUs=2 RealMemory=16000
PartitionName=${PARTITION} Nodes=ALL State=UP
`;
}

/**
 * A cluster of one node and two cores, on loopback, with its own key, ports and files: it has nothing to do with any
 * Slurm that the machine may run. Throws `Unavailable`.
 */
export async function startSlurm() {
  await requireAptPackages(['slurm-wlm', 'munge']);
  // Slurm listens either on every address, or on that of the host's name.
  if (!(await lookup(hostname(), 4)).address.startsWith('127.0.0.1'))
    throw new Unavailable('The host’s name is not that of 127.0.0.1, so Slurm cannot be kept to loopback.');
  const folder = mkdtempSync(join(tmpdir(), 'lobatto-slurm-'));
  const env = { SLURM_CONF: join(folder, 'slurm.conf') };
  const options = { env: { ...process.env, ...env }, encoding: 'utf8', stdio: 'pipe' } as const;
  const ask = (command: string, ...args: string[]) => execFileSync(command, args, options).trim();
  const drained = () => vi.waitUntil(() => ask('squeue', '--noheader') === '', PATIENCE);

  const daemons: ChildProcess[] = [];
  const start = (name: string, ...args: string[]) =>
    daemons.push(spawn(`/usr/sbin/${name}`, args, { env: options.env, stdio: 'ignore' }));
  const stopDaemons = async () => {
    for (const daemon of daemons.toReversed()) if (daemon.kill()) await once(daemon, 'exit');
    rmSync(folder, { recursive: true, force: true });
  };
  try {
    chmodSync(folder, 0o755);
    writeFileSync(join(folder, 'munge.key'), randomBytes(128), { mode: 0o600 });
    writeFileSync(env.SLURM_CONF, configuration(folder, await freePorts(2)));
    const files = ['key', 'pid', 'log', 'seed'].map((kind) => `--${kind}-file=${folder}/munge.${kind}`);
    start('munged', '--foreground', `--socket=${folder}/munge.socket`, ...files);
    await vi.waitUntil(() => existsSync(join(folder, 'munge.socket')), 30_000);
    start('slurmctld', '-D');
    start('slurmd', '-D');
    const nodeState = () => spawnSync('sinfo', ['--noheader', '--format=%T'], options).stdout.trim();
    await vi.waitUntil(() => nodeState() === 'idle', { ...PATIENCE, timeout: 60_000 });
  } catch (error) {
    await stopDaemons();
    throw error;
  }
  const stop = async () => {
    try {
      ask('scancel', `--partition=${PARTITION}`);
      await drained();
    } finally {
      await stopDaemons();
    }
  };
  return { env, ask, drained, stop };
}
