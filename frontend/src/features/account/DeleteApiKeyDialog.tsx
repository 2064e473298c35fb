import { Text } from "@mantine/core";
import { useMutation } from "urql";
import { FormDialog } from "@/ui/FormDialog";
import { useApiForm } from "@/ui/useApiForm";
import { type ApiKey, ApiKeyDelete, touchesApiKeys } from "./operations";

export function DeleteApiKeyDialog({ apiKey, onClose }: { apiKey: ApiKey; onClose: () => void }) {
  const [, remove] = useMutation(ApiKeyDelete);
  const form = useApiForm({
    initialValues: {},
    send: () => remove({ id: apiKey.id }, touchesApiKeys),
    onSuccess: onClose,
  });
  return (
    <FormDialog
      title={`Revoke “${apiKey.name}”?`}
      action="Revoke"
      isDestructive
      form={form}
      onClose={onClose}
    >
      <Text size="sm">Whatever uses this key will stop working. The links that it made will stay.</Text>
    </FormDialog>
  );
}
