import { Text, Textarea, TextInput } from "@mantine/core";
import { useMutation } from "urql";
import { FormDialog } from "@/ui/FormDialog";
import { useApiForm } from "@/ui/useApiForm";
import { HostsBlock } from "./operations";

export function BlockDialog({ hosts = "", onClose }: { hosts?: string; onClose: () => void }) {
  const [, block] = useMutation(HostsBlock);
  const form = useApiForm({
    initialValues: { hosts, reason: "" },
    send: ({ hosts, reason }) => block({ hosts: hosts.split(/[\s,]+/).filter(Boolean), reason }),
    onSuccess: onClose,
  });
  return (
    <FormDialog title="Block hosts" action="Block" isDestructive form={form} onClose={onClose}>
      <Text size="sm">
        Every link that can lead to one is banned, in every workspace, and new ones are refused.
      </Text>
      <Textarea
        label="Hosts"
        description="One a line. Each covers its subdomains."
        placeholder="example.com"
        rows={4}
        autoCapitalize="none"
        spellCheck={false}
        data-autofocus
        required
        {...form.field("hosts")}
      />
      <TextInput label="Reason (optional)" {...form.field("reason")} />
    </FormDialog>
  );
}
