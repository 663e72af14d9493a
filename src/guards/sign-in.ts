// Whether an agent's home and login may serve a context, and what to do if not.
import type { Client } from '../clients/client.ts';
import type { Login, LoginClues } from '../clients/types.ts';
import { type AgentHome, contextsAt, homeOfContext, homeWith, hostIn } from '../registry/homes.ts';
import { type AgentAccount, listsLogin, rivalsForLogin } from '../registry/logins.ts';
import { isImplied } from '../registry/lookup.ts';
import type { Context, Registry } from '../registry/types.ts';
import type { Host } from '../support/host.ts';
import { abbreviateHome, realPath, shellPath } from '../support/paths.ts';
import { shellQuote } from '../support/text.ts';

/** Its texts name other contexts, so they are for the user alone. */
export interface SignInFault {
  why: string;
  instead: string;
}

export interface SignIn {
  home: AgentHome;
  /** Undefined if a key or a keychain hides it. */
  account?: AgentAccount;
  /** The variable or the setting that takes the place of the stored login. */
  outrankedBy?: string;
  fault?: SignInFault;
}

interface Question {
  host: Host;
  registry: Registry;
  client: Client;
  context: Context;
}

const namesOf = (contexts: readonly Context[]): string => contexts.map(({ name }) => name).join(' and ');

/** The login that a home has stored, whatever outranks it. */
export const accountOf = ({ name, forge }: Login): AgentAccount | undefined =>
  name?.trim() ? { name: name.trim(), forge } : undefined;

function homeFault({ host, registry, client, context }: Question, home: AgentHome): string | undefined {
  const shown = (folder: string): string => abbreviateHome(folder, host.home);
  const own = homeOfContext(host, client, context);
  // A context may move just one of a client's two folders.
  const wanted = own && homeWith(host, client, { ...home.env, ...own.env });
  for (const key of ['folder', 'dataFolder'] as const) {
    const folder = realPath(home[key]);
    if (wanted && realPath(wanted[key]) !== folder)
      return `it runs in ${shown(home[key])}, and the home of ${context.name} is ${shown(wanted[key])}`;
    const holders = contextsAt(host, registry, client, folder);
    if (holders.length > 0 && !holders.some((each) => each === context || each.shared))
      return `it runs in ${shown(home[key])}, the home of ${namesOf(holders)}`;
  }
  return undefined;
}

function loginFault({ registry, client, context }: Question, account: AgentAccount): string | undefined {
  const listed = context.logins[client.name];
  if (listed)
    return listsLogin(context, client.name, account)
      ? undefined
      : `it is signed in as ${account.name}, and ${context.name} takes only ${listed.join(' or ')}`;
  const rivals = rivalsForLogin(registry, context, client.name, account);
  return rivals.length > 0 ? `it is signed in as ${account.name}, a login of ${namesOf(rivals)}` : undefined;
}

function changeCommand({ context }: Question, settings: readonly string[]): string {
  const options = settings.map((setting) => `--set ${shellQuote(setting)}`);
  return `ctx add --no-repo -c ${shellQuote(context.name)} ${options.join(' ')}`;
}

/** The context's first list of logins also gets its own addresses, or they would stop serving it. */
function loginSettings({ client, context }: Question, account: AgentAccount): string[] {
  const own = account.forge ? context.accounts[account.forge.name] : context.identity?.emails;
  const kept = context.logins[client.name] ? [] : [own ?? []].flat();
  return [account.name, ...kept].map((login) => `accounts.${client.name}=${login}`);
}

function waysOut(question: Question, home: AgentHome, isWrongHome: boolean, refused?: AgentAccount): string {
  const { host, client, context } = question;
  const { title, program, name, folderVariable } = client;
  if (isImplied(context.name)) return `start ${title} with another login, or register this folder with ctx init.`;
  const own = homeOfContext(host, client, context);
  const run = `ctx run ${shellQuote(context.name)} -- ${program}`;
  if (own && isWrongHome) {
    const variables = Object.entries(own.env).map(([variable, value]) => `${variable}=${shellPath(value, host.home)}`);
    return `end this session, and start it with: ${variables.join(' ')} ${program}\nOr, fenced: ${run}`;
  }
  const moves = Object.entries(isWrongHome ? home.env : {});
  const serveBoth = changeCommand(question, [
    ...moves.map(([variable, value]) => `env.${variable}=${abbreviateHome(value, host.home)}`),
    ...(refused ? loginSettings(question, refused) : []),
  ]);
  const newHome = changeCommand(question, [`env.${folderVariable}=~/.${name}-${context.name}`]);
  const unset = moves.map(([variable]) => `-u ${variable}`).join(' ');
  return [
    isWrongHome
      ? `end this session, and start it with: env ${unset} ${program}`
      : `sign ${title} in with a login of ${context.name}, and start a new session.`,
    ...(own || isWrongHome || !folderVariable
      ? []
      : [`To keep a login for each, in a home of its own: ${newHome} && ${run}`]),
    `To let this ${isWrongHome ? 'home' : 'login'} serve ${context.name} too: ${serveBoth}`,
  ].join('\n');
}

/** `host` is as the client has it. `session` is what its payload says. */
export function signInOf(question: Question, session: LoginClues = {}): SignIn {
  const { host, client } = question;
  const home = homeWith(host, client);
  const login = session.login ?? client.login(hostIn(host, home), session);
  const { outrankedBy } = login;
  const account = outrankedBy ? undefined : accountOf(login);
  const [ofHome, ofLogin] = [homeFault(question, home), account && loginFault(question, account)];
  if (!ofHome && !ofLogin) return { home, account, outrankedBy };
  const why = `${[ofHome, ofLogin].filter(Boolean).join('; ')}.`;
  const instead = waysOut(question, home, ofHome !== undefined, ofLogin ? account : undefined);
  return { home, account, outrankedBy, fault: { why, instead } };
}
