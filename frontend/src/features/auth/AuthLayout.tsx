import { Paper, Stack, Text, Title } from "@mantine/core";
import { useDocumentTitle } from "@mantine/hooks";
import type { ReactNode } from "react";
import { Brand } from "@/ui/Brand";

type Props = { title: string; description: ReactNode; children?: ReactNode };

export function AuthLayout({ title, description, children }: Props) {
  useDocumentTitle(`${title} · Waypost`);
  return (
    <Stack component="main" align="center" gap="xl" px="md" pt="14vh" pb="xl">
      <Brand size={40} />
      <Paper withBorder p="xl" w="100%" maw={410}>
        <Stack gap="lg" style={{ overflowWrap: "anywhere" }}>
          <Stack gap={4}>
            <Title order={1}>{title}</Title>
            <Text c="dimmed" size="sm">
              {description}
            </Text>
          </Stack>
          {children}
        </Stack>
      </Paper>
    </Stack>
  );
}
