import { ActionIcon, Button, Group, Text } from "@mantine/core";
import { KeyRound, Plus, Trash2 } from "lucide-react";
import { useState } from "react";
import { useQuery } from "urql";
import { useViewer } from "@/api/session";
import { formatDay } from "@/ui/format";
import { Section } from "@/ui/Page";
import { ErrorState, LoadingState } from "@/ui/states";
import { CreateApiKeyDialog } from "./CreateApiKeyDialog";
import { DeleteApiKeyDialog } from "./DeleteApiKeyDialog";
import { type ApiKey, ApiKeys, touchesApiKeys } from "./operations";

export function ApiKeysSection() {
  const { timeZone } = useViewer().workspace;
  const [{ data, error }, refetch] = useQuery({ query: ApiKeys, context: touchesApiKeys });
  const [isCreating, setCreating] = useState(false);
  const [deleting, setDeleting] = useState<ApiKey | null>(null);

  return (
    <Section
      title="API keys"
      description="A key lets a script or another app work with your links."
      actions={
        <Button leftSection={<Plus size={16} />} onClick={() => setCreating(true)}>
          New key
        </Button>
      }
    >
      {!data && (error ? <ErrorState error={error} onRetry={refetch} /> : <LoadingState />)}
      {data?.apiKeys.length === 0 && (
        <Text size="sm" c="dimmed">
          No keys yet. Each new one comes with a curl line to try.
        </Text>
      )}
      {data?.apiKeys.map((key) => (
        <Group key={key.id} wrap="nowrap">
          <KeyRound size={18} color="var(--mantine-color-dimmed)" />
          <div style={{ flex: 1, minWidth: 0 }}>
            <Text size="sm" fw={600} truncate>
              {key.name}
            </Text>
            <Text size="sm" c="dimmed">
              <code>{key.prefix}…</code> · {formatDay(key.createdAt, timeZone)}
            </Text>
          </div>
          <ActionIcon aria-label={`Revoke ${key.name}`} onClick={() => setDeleting(key)}>
            <Trash2 size={16} />
          </ActionIcon>
        </Group>
      ))}
      {isCreating && <CreateApiKeyDialog onClose={() => setCreating(false)} />}
      {deleting && <DeleteApiKeyDialog apiKey={deleting} onClose={() => setDeleting(null)} />}
    </Section>
  );
}
