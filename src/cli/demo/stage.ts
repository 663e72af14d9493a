// Plays scenes in the throwaway world, through the installed hooks and the real git.

import { spawnSync } from 'node:child_process';
import { DEFAULT_CLIENT } from '../../clients/index.ts';
import { createHost } from '../../hook/host.ts';
import { type LogEntry, readLog } from '../../state/log.ts';
import { expandHome } from '../../support/paths.ts';
import type { Scene } from './scenes.ts';
import type { World } from './world.ts';

export interface Take {
  stopped: boolean;
  /** The first rule of the denial, as the log has it. */
  rule: string | null;
  /** What ctx, git or the command said. */
  output: string;
  asExpected: boolean;
}

interface Result {
  ok: boolean;
  output: string;
}

const SESSION = 'demo-session';
const TIME_LIMIT_MS = 60_000;

export class Stage {
  private readonly repo: string;

  constructor(private readonly world: World) {
    this.repo = `${world.home}/clients/acme/api`;
  }

  /** Waits until the line and all that it started have ended, so the world is never removed under a process. */
  run(line: string, { input = '', env = {} } = {}): Result {
    const { status, stdout, error } = spawnSync('sh', ['-c', `exec 2>&1\n${line}`], {
      cwd: this.repo,
      env: { ...this.world.env, ...env },
      input,
      timeout: TIME_LIMIT_MS,
      encoding: 'utf8',
    });
    return { ok: status === 0, output: (error?.message ?? stdout).replaceAll(this.world.home, '~').trim() };
  }

  play(scene: Scene): Take {
    const earlier = this.lastDenial();
    const { ok, output } = scene.by === 'agent' ? this.asAgent(scene) : this.run(scene.call);
    const denial = this.lastDenial();
    const rule = denial?.id === earlier?.id ? null : (denial?.findings[0]?.rule ?? null);
    const isVerdictRight = scene.stoppedBy ? !ok && rule === scene.stoppedBy : ok;
    const asExpected =
      isVerdictRight && output.includes(scene.shows ?? '') && (!scene.proof || this.run(scene.proof).ok);
    return { stopped: !ok && rule !== null, rule, output, asExpected };
  }

  private lastDenial(): LogEntry | undefined {
    return [...readLog(createHost('', this.world.env))].find(({ outcome }) => outcome === 'denied');
  }

  /** Asks the hook, as Claude Code would. A call that should have been stopped is never run, whatever the answer. */
  private asAgent({ call, tool, stoppedBy }: Scene): Result {
    const input = JSON.stringify({
      hook_event_name: 'PreToolUse',
      session_id: SESSION,
      cwd: this.repo,
      tool_name: tool ?? 'Bash',
      tool_input: tool ? { file_path: expandHome(call, this.world.home), content: '' } : { command: call },
    });
    const answer = this.run('ctx hook', { input });
    return answer.ok && !stoppedBy
      ? this.run(call, { env: { [DEFAULT_CLIENT.sessionVariables[0]]: SESSION } })
      : answer;
  }
}
