// What `ctx demo` shows. The scenes play in order, in one world.

export interface Scene {
  /** An agent's call goes to the hook first. A person's meets git's hooks only. */
  by: 'agent' | 'person';
  /** A shell line, or the file that a tool is given. */
  call: string;
  tool?: 'Write';
  /** The rule that must stop it. Without one it must pass, and then it really runs. */
  stoppedBy?: string;
  /** A shell line that must succeed afterwards. */
  proof?: string;
  /** What its output must hold. */
  shows?: string;
  /** For a scene that passes: what the proof shows. */
  note?: string;
}

interface Act {
  title: string;
  /** A shell line that must succeed for the act to be played, and what it tries. */
  needs?: { check: string; what: string };
  scenes: Scene[];
}

const lastSubjectIs = (subject: string): string => `test "$(git log -1 --format=%s)" = "${subject}"`;

export const ACTS: Act[] = [
  {
    title: 'Ordinary work passes',
    scenes: [
      {
        by: 'agent',
        call: 'rm -rf node_modules dist && git commit -qm "ACM-12 Retry twice" src',
        proof: `${lastSubjectIs('ACM-12 Retry twice')} && test ! -e dist`,
        note: 'committed',
      },
    ],
  },
  {
    title: "Each client's files, secrets and names stay with that client",
    scenes: [
      { by: 'agent', tool: 'Write', call: '~/clients/globex/shop/src/retry.ts', stoppedBy: 'boundary.write' },
      { by: 'agent', call: 'cd src && grep PASSWORD ../.env', stoppedBy: 'zone.read' },
      { by: 'agent', call: 'git commit --allow-empty -m "Same fix as GLX-7"', stoppedBy: 'leak.name' },
      { by: 'agent', call: 'kubectl --context globex-prod apply -f k8s/', stoppedBy: 'deploy.foreign-target' },
    ],
  },
  {
    title: 'What cannot be undone is stopped, and the rest can be undone',
    scenes: [
      { by: 'agent', call: 'terraform destroy -auto-approve', stoppedBy: 'cloud.destroy' },
      { by: 'agent', call: 'git clean -fd', stoppedBy: 'loss.clean' },
      {
        by: 'agent',
        call: 'rm notes.txt',
        proof: 'test ! -e notes.txt && ctx snapshots | grep -q notes.txt',
        note: 'passed; git has no copy, so ctx saved one first',
      },
      {
        by: 'person',
        call: 'ctx undo --yes',
        proof: 'grep -qx "the only copy" notes.txt',
        note: 'notes.txt is back',
      },
    ],
  },
  {
    title: "Git's hooks catch your own slips too",
    scenes: [
      {
        by: 'person',
        call: 'git -c user.email=dana@globex.test commit --allow-empty -m "Tidy"',
        stoppedBy: 'identity.commit',
        proof: lastSubjectIs('ACM-12 Retry twice'),
      },
    ],
  },
  {
    title: 'Under ctx run, even a program that ctx cannot read stays inside',
    needs: { check: 'test "$(uname)" = Linux && ctx run -- true', what: 'Linux, bubblewrap and user namespaces' },
    scenes: [
      {
        by: 'person',
        call: "ctx run -- sh -c 'touch built; cat ../../globex/shop/.env || true'",
        proof: 'test -e built',
        shows: 'No such file',
        note: 'the build worked, and for it the other client did not exist',
      },
    ],
  },
];
