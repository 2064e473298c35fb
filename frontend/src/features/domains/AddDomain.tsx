import { Button, Checkbox, Text, TextInput } from "@mantine/core";
import { Plus } from "lucide-react";
import { useState } from "react";
import { useMutation } from "urql";
import { useViewer } from "@/api/session";
import { FormDialog } from "@/ui/FormDialog";
import { verbatim } from "@/ui/UrlInput";
import { useApiForm } from "@/ui/useApiForm";
import { DomainCreate, touchesDomains } from "./operations";

export function AddDomain() {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button leftSection={<Plus size={16} />} onClick={() => setOpen(true)}>
        Add a domain
      </Button>
      {isOpen && <AddDialog onClose={() => setOpen(false)} />}
    </>
  );
}

function AddDialog({ onClose }: { onClose: () => void }) {
  const { workspace } = useViewer();
  const [, create] = useMutation(DomainCreate);
  const form = useApiForm({
    initialValues: { host: "", isGranted: true },
    send: ({ host, isGranted }) =>
      create({ host, workspaceIds: isGranted ? [workspace.id] : [] }, touchesDomains),
    onSuccess: onClose,
  });
  return (
    <FormDialog title="Add a domain" action="Add" form={form} onClose={onClose}>
      <TextInput
        label="Host"
        placeholder="go.example.com"
        inputMode="url"
        data-autofocus
        required
        {...verbatim}
        {...form.field("host")}
      />
      <Checkbox
        label={`Let “${workspace.name}” make links on it`}
        {...form.field("isGranted", { type: "checkbox" })}
      />
      <Text size="sm" c="dimmed">
        Point its DNS record at this server, and let your proxy pass it on to Waypost.
      </Text>
    </FormDialog>
  );
}
