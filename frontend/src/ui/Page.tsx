import { Group, Paper, Stack, Text, Title } from "@mantine/core";
import { useDocumentTitle } from "@mantine/hooks";
import type { ReactNode } from "react";

type Props = { title: string; description?: ReactNode; actions?: ReactNode; children: ReactNode };

/** Every screen in the shell starts with this. It also names the browser tab. */
export function Page({ title, description, actions, children }: Props) {
  useDocumentTitle(`${title} · Waypost`);
  return (
    <Stack gap="lg">
      <Heading order={1} title={title} description={description} actions={actions} />
      {children}
    </Stack>
  );
}

/** A titled card within a page. */
export function Section({ title, description, actions, children }: Props) {
  return (
    <Paper component="section" aria-label={title} withBorder p="lg">
      <Stack>
        <Heading order={2} title={title} description={description} actions={actions} />
        {children}
      </Stack>
    </Paper>
  );
}

function Heading({ order, title, description, actions }: Omit<Props, "children"> & { order: 1 | 2 }) {
  return (
    <Group justify="space-between">
      <Stack gap={2} miw={0} style={{ overflowWrap: "anywhere" }}>
        <Title order={order}>{title}</Title>
        {description && (
          <Text c="dimmed" size="sm">
            {description}
          </Text>
        )}
      </Stack>
      {actions}
    </Group>
  );
}
