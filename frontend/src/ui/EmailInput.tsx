import { TextInput, type TextInputProps } from "@mantine/core";

/** Not `type="email"`, with which browsers refuse or rewrite addresses in other alphabets. */
export function EmailInput(props: TextInputProps) {
  return <TextInput label="Email" inputMode="email" autoCapitalize="none" required {...props} />;
}
