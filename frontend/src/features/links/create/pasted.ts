const ADDRESS = /^(https?:\/\/\S|[^\s/:@]+\.\p{L}{2,}(:\d+)?([/?#]\S*)?$)/iu;

export function linesOf(text: string): string[] {
  return text
    .split(/[\r\n]+/)
    .map((line) => line.trim())
    .filter(Boolean);
}

/** Only a guess at what the person means to do. The server judges the addresses. */
export function hasAddress(text: string): boolean {
  return linesOf(text).some((line) => ADDRESS.test(line));
}
