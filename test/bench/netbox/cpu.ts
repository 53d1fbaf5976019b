import { existsSync, readdirSync, readFileSync } from 'node:fs';

const TICKS_PER_SECOND = 100;

/**
 * Gives the CPU seconds that a NetBox's workers have used so far, without PostgreSQL's. Unlike time on the clock, they
 * change little when the machine is busy with other work. Absent unless gunicorn serves `url` on this Linux machine.
 */
export function cpuMeter(url: string): (() => number) | undefined {
  const { host } = new URL(url);
  const pids = existsSync('/proc') ? readdirSync('/proc').filter((name) => /^\d+$/.test(name)) : [];
  const workers = pids.filter((pid) => {
    const words = fileOf(pid, 'cmdline').split(/[\0=]/);
    return words.includes('netbox.wsgi') && words.includes(host);
  });
  if (workers.length === 0) return undefined;
  // The 14th and 15th fields are the time in user and in kernel mode.
  const ticks = (): string[] => workers.flatMap((pid) => fileOf(pid, 'stat').split(' ').slice(13, 15));
  return () => ticks().reduce((total, each) => total + Number(each), 0) / TICKS_PER_SECOND;
}

/** Empty for a process that has ended. */
function fileOf(pid: string, name: string): string {
  try {
    return readFileSync(`/proc/${pid}/${name}`, 'utf8');
  } catch {
    return '';
  }
}
