import { TextInput, type TextInputProps } from "@mantine/core";

export const verbatim = { autoComplete: "off", autoCapitalize: "none", spellCheck: false };

/** Not `type="url"`, which would refuse an address with no scheme. */
export function UrlInput(props: TextInputProps) {
  return <TextInput inputMode="url" placeholder="https://example.com/page" {...verbatim} {...props} />;
}
