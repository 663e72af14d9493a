import { MIN_SECRET_LENGTH } from './extract.ts';

/** A value's base64 when `offset` bytes precede it, without the end characters that depend on its neighbours. */
function base64At(value: string, offset: number): string {
  const bytes = Buffer.from(' '.repeat(offset) + value);
  return bytes.toString('base64').slice(Math.ceil((offset * 4) / 3), Math.floor((bytes.length * 4) / 3));
}

/** A value as it is, and as it reads inside base64 data, a URL, a form and a JSON string. */
export function encodingsOf(value: string): string[] {
  const base64 = [0, 1, 2].map((offset) => base64At(value, offset));
  const component = encodeURIComponent(value);
  const strict = component.replace(/[!'()*]/g, (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`);
  const inUrls = [component, strict, strict.replaceAll('%2F', '/'), strict.replaceAll('%20', '+'), encodeURI(value)];
  const forms = [
    value,
    JSON.stringify(value).slice(1, -1),
    ...base64,
    ...base64.map((each) => each.replaceAll('+', '-').replaceAll('/', '_')),
    ...inUrls,
    strict.replace(/%../g, (code) => code.toLowerCase()),
    new URLSearchParams({ v: value }).toString().slice(2),
  ];
  return [...new Set(forms)].filter((form) => form.length >= MIN_SECRET_LENGTH);
}
