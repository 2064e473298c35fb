import { TextInput } from "@mantine/core";
import { useMutation } from "urql";
import { FormDialog } from "@/ui/FormDialog";
import { notify } from "@/ui/notify";
import { useApiForm } from "@/ui/useApiForm";
import { type Link, LinkUpdate } from "./operations";

export function EditLinkDialog({ link, onClose }: { link: Link; onClose: () => void }) {
  const [, update] = useMutation(LinkUpdate);
  const form = useApiForm({
    initialValues: { destination: link.destination, title: link.title ?? "" },
    // An untouched field is left out, so that it cannot undo an edit made elsewhere meanwhile.
    send: ({ destination, title }) =>
      update({
        id: link.id,
        input: {
          destination: destination === link.destination ? undefined : destination.trim(),
          title: title === (link.title ?? "") ? undefined : title.trim() || null,
        },
      }),
    onSuccess: () => {
      notify("Link saved.");
      onClose();
    },
  });
  return (
    <FormDialog title={`Edit /${link.slug}`} action="Save" form={form} onClose={onClose}>
      <TextInput
        label="Destination"
        description="The short link stays the same, and keeps its clicks."
        inputMode="url"
        data-autofocus
        required
        {...form.field("destination")}
      />
      <TextInput label="Title" placeholder="Optional" {...form.field("title")} />
    </FormDialog>
  );
}
