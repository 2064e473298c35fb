import { Text } from "@mantine/core";
import { useMutation } from "urql";
import { FormDialog } from "@/ui/FormDialog";
import { notify } from "@/ui/notify";
import { useApiForm } from "@/ui/useApiForm";
import { type Link, LinkDelete, touchesLinks } from "./operations";

export function DeleteLinkDialog({ link, onClose }: { link: Link; onClose: () => void }) {
  const [, remove] = useMutation(LinkDelete);
  const form = useApiForm({
    initialValues: {},
    send: () => remove({ id: link.id }, touchesLinks),
    onSuccess: () => {
      notify("Link deleted.");
      onClose();
    },
  });
  return (
    <FormDialog title={`Delete /${link.slug}?`} action="Delete" isDestructive form={form} onClose={onClose}>
      <Text size="sm">Anyone who opens this short link will be told that it is gone.</Text>
    </FormDialog>
  );
}
