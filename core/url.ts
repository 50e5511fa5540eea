export function originOf(url: string): string {
  return URL.canParse(url) ? new URL(url).origin : 'null';
}
