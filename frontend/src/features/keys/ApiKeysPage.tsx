import { ActionIcon, Badge, Button, Paper } from "@mantine/core";
import { KeyRound, Plus, Trash2 } from "lucide-react";
import { useState } from "react";
import { useMutation } from "urql";
import { useFreshQuery } from "@/api/useFreshQuery";
import { ConfirmDialog } from "@/ui/ConfirmDialog";
import { Moment } from "@/ui/Moment";
import { Page } from "@/ui/Page";
import { RecordRow, Records } from "@/ui/Records";
import { EmptyState } from "@/ui/states";
import { CreateApiKeyDialog } from "./CreateApiKeyDialog";
import { type ApiKey, ApiKeyDelete, ApiKeys, SCOPES } from "./operations";

export function ApiKeysPage() {
  const keys = useFreshQuery({ query: ApiKeys });
  const [, revoke] = useMutation(ApiKeyDelete);
  const [isCreating, setCreating] = useState(false);
  const [revoking, setRevoking] = useState<ApiKey | null>(null);
  const empty = (
    <EmptyState icon={KeyRound} title="No keys yet">
      Each new one comes with a curl line to try.
    </EmptyState>
  );

  return (
    <Page
      title="API keys"
      description="A key lets a script or another app act for you in this workspace."
      actions={
        <Button leftSection={<Plus size={16} />} onClick={() => setCreating(true)}>
          New key
        </Button>
      }
    >
      <Paper withBorder p="lg">
        <Records label="API keys" items={keys.data?.apiKeys} loading={keys} empty={empty}>
          {(key) => <KeyRow key={key.id} apiKey={key} onRevoke={() => setRevoking(key)} />}
        </Records>
      </Paper>
      {isCreating && <CreateApiKeyDialog onClose={() => setCreating(false)} />}
      {revoking && (
        <ConfirmDialog
          title={`Revoke “${revoking.name}”?`}
          action="Revoke"
          send={() => revoke({ id: revoking.id })}
          onClose={() => setRevoking(null)}
        >
          Whatever uses this key will stop working. The links that it made will stay.
        </ConfirmDialog>
      )}
    </Page>
  );
}

function KeyRow({ apiKey: key, onRevoke }: { apiKey: ApiKey; onRevoke: () => void }) {
  const hasExpired = key.expiresAt !== null && Date.parse(key.expiresAt) <= Date.now();
  return (
    <RecordRow
      title={key.name}
      badges={hasExpired && <Badge color="red">Expired</Badge>}
      actions={
        <ActionIcon aria-label={`Revoke ${key.name}`} onClick={onRevoke}>
          <Trash2 size={16} />
        </ActionIcon>
      }
    >
      <div>
        {key.scopes.map((scope) => SCOPES[scope]).join(" · ") || "Your role allows none of its scopes"}
      </div>
      <div>
        <code>{key.prefix}…</code> ·{" "}
        {key.lastUsedAt ? (
          <>
            Last used <Moment at={key.lastUsedAt} ago />
          </>
        ) : (
          "Never used"
        )}
        {key.expiresAt && !hasExpired && (
          <>
            {" "}
            · Expires <Moment at={key.expiresAt} />
          </>
        )}
      </div>
    </RecordRow>
  );
}
