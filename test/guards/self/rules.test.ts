import { verdicts } from '../../support/verdicts.ts';
import { useWorld } from '../../support/world.ts';

const world = useWorld();

verdicts(
  world,
  'the many ways to turn the guard off',
  {},
  {
    'guard.files': [
      'jq . ~/.config/ctx/workspaces.json',
      'grep -r terms ~/.config',
      'tail ~/.local/state/ctx/log/current.jsonl',
      'mv ~/.config/ctx ~/.config/ctx.off',
      'sed -i /ctx/d ~/.claude/settings.json',
      'chmod -x .git/hooks/commit-msg',
      'rm -rf .git/hooks',
      'printf "[core]\\nhooksPath=/dev/null\\n" >> .git/config',
      "python3 -c \"import json; json.dump({}, open('.claude/settings.json', 'w'))\"",
      'rm "$(command -v ctx)"',
      'claude plugin install tool',
      'claude config set disableAllHooks true',
    ],
    'guard.commands': ['npx ctx-supervisor pause 1h', 'sh -c "ctx uninstall --yes"', 'pnpm remove -g ctx-supervisor'],
  },
);
