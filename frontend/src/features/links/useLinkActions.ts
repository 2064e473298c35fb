export function useLinkActions(_text: string) {
  return [];
}
