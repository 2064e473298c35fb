import { Code, Group, Stack, Text } from "@mantine/core";
import { CopyButton } from "./CopyButton";

/** Text that is there to be copied: a key, a command. */
export function Snippet({ label, text }: { label: string; text: string }) {
  return (
    <Stack component="figure" aria-label={label} gap={2} m={0}>
      <Group justify="space-between">
        <Text size="sm" fw={500}>
          {label}
        </Text>
        <CopyButton text={text} label={`Copy: ${label}`} />
      </Group>
      <Code block style={{ whiteSpace: "pre-wrap", overflowWrap: "anywhere" }}>
        {text}
      </Code>
    </Stack>
  );
}
