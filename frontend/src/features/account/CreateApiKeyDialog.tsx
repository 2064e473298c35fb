import { Button, Modal, Stack, Text, TextInput } from "@mantine/core";
import { useState } from "react";
import { useMutation } from "urql";
import { shortenUrl } from "@/api/urls";
import { FormDialog } from "@/ui/FormDialog";
import { Snippet } from "@/ui/Snippet";
import { useApiForm } from "@/ui/useApiForm";
import { ApiKeyCreate, touchesApiKeys } from "./operations";

export function CreateApiKeyDialog({ onClose }: { onClose: () => void }) {
  const [, create] = useMutation(ApiKeyCreate);
  const [secret, setSecret] = useState<string | null>(null);
  const form = useApiForm({
    initialValues: { name: "" },
    send: (input) => create({ input }, touchesApiKeys),
    onSuccess: (payload) => setSecret(payload.secret),
  });

  if (secret) {
    return (
      <Modal
        opened
        title="Your new key"
        size="lg"
        withCloseButton={false}
        closeOnClickOutside={false}
        onClose={onClose}
      >
        <Stack>
          <Text size="sm">Copy it now: it will not be shown again.</Text>
          <Snippet label="Key" text={secret} />
          <Snippet label="Shorten a URL with it" text={curlLine(secret)} />
          <Button ml="auto" onClick={onClose}>
            Done
          </Button>
        </Stack>
      </Modal>
    );
  }
  return (
    <FormDialog title="New API key" action="Create key" form={form} onClose={onClose}>
      <TextInput
        label="Name"
        placeholder="What will use it"
        data-autofocus
        required
        {...form.field("name")}
      />
    </FormDialog>
  );
}

function curlLine(secret: string): string {
  return [
    `curl '${shortenUrl}'`,
    `-H 'Authorization: Bearer ${secret}'`,
    `-H 'Content-Type: application/json'`,
    `-d '{"url": "https://example.com"}'`,
  ].join(" \\\n  ");
}
