import { UNKNOWN } from '../../../core/unknown.ts';
import type { Call, Programs } from '../../../shell/call.ts';
import { joinStreams, type Stream } from '../../../shell/stream.ts';
import { entryOf } from '../../../support/files.ts';
import { parseOptions } from '../../../support/options.ts';
import { fileNameOf, readRequest } from './request.ts';

const VALUED = `-O --output-document -P --directory-prefix -o --output-file -a --append-output -i --input-file --header -U
  --user-agent --referer --user --password --http-user --http-password --post-data --post-file --body-data --body-file
  --method -t --tries -T --timeout -w --wait --waitretry -e --execute -l --level -A --accept -R --reject -D --domains -X -I
  -Q -B -n --limit-rate --load-cookies --save-cookies --ca-certificate --certificate --private-key --progress --cut-dirs`;

function wget(call: Call): Stream | string {
  const options = parseOptions(call.args, { valued: VALUED });
  if (options.has('-h', '--help', '-V', '--version')) return UNKNOWN;
  for (const file of options.values('-o', '--output-file', '--save-cookies')) call.write(file, 'replace');
  for (const file of options.values('-i', '--input-file', '--load-cookies')) call.read(file, 'load');
  const urls = options.has('-i', '--input-file') ? [...options.operands, UNKNOWN] : options.operands;
  const responses = urls.map((url) =>
    readRequest(call, {
      url,
      method: options.value('--method'),
      headers: options.values('--header', '-U', '--user-agent', '--referer'),
      login: options.value('--password', '--http-password'),
      texts: options.values('--post-data', '--body-data'),
      files: options.values('--post-file', '--body-file'),
    }),
  );
  const document = options.value('-O', '--output-document');
  if (document === '-' || document === '/dev/stdout') return joinStreams(responses);
  if (options.has('--spider')) return UNKNOWN;
  if (document !== undefined) {
    call.save(document, joinStreams(responses));
    return '';
  }
  const folder = options.value('-P', '--directory-prefix') ?? '.';
  for (const [index, response] of responses.entries()) {
    const file = `${folder}/${fileNameOf(urls[index] ?? '') || 'index.html'}`;
    // An existing file is kept, and the download gets a numbered name beside it.
    const isOwnChoice = options.has('-r', '--recursive', '-m', '--mirror') || entryOf(call.path(file)) !== undefined;
    if (isOwnChoice) call.write(folder, 'generate');
    else call.save(file, response);
  }
  return '';
}

export const wgetPrograms: Programs = { wget };
