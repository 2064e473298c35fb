import { Text } from "@mantine/core";
import { useState } from "react";
import { useMutation } from "urql";
import { useViewer } from "@/api/session";
import { ConfirmDialog } from "@/ui/ConfirmDialog";
import { EmailInput } from "@/ui/EmailInput";
import { FormDialog } from "@/ui/FormDialog";
import { ShownOnceDialog } from "@/ui/ShownOnceDialog";
import { Snippet } from "@/ui/Snippet";
import { useApiForm } from "@/ui/useApiForm";
import { UserCreate, UserPasswordLinkCreate } from "./operations";
import type { UserDialogProps } from "./UserDialogs";

export function NewUserDialog({ onClose }: { onClose: () => void }) {
  const { timeZone } = useViewer().workspace;
  const [, create] = useMutation(UserCreate);
  const [url, setUrl] = useState<string | null>(null);
  const form = useApiForm({
    initialValues: { email: "" },
    send: ({ email }) => create({ email, timeZone }),
    onSuccess: (payload) => setUrl(payload.url),
  });

  if (url) return <LinkToSend email={form.field("email").value} url={url} onClose={onClose} />;
  return (
    <FormDialog title="New user" action="Create user" form={form} onClose={onClose}>
      <EmailInput
        description="They get a workspace of their own, and you get a link to send them."
        data-autofocus
        {...form.field("email")}
      />
    </FormDialog>
  );
}

export function PasswordLinkDialog({ user, onClose }: UserDialogProps) {
  const [, create] = useMutation(UserPasswordLinkCreate);
  const [url, setUrl] = useState<string | null>(null);

  if (url) return <LinkToSend email={user.email} url={url} onClose={onClose} />;
  return (
    <ConfirmDialog
      title={`Make a reset link for ${user.email}?`}
      action="Make the link"
      isDestructive={false}
      send={() => create({ id: user.id })}
      onSuccess={(payload) => setUrl(payload.url)}
      onClose={onClose}
    >
      Whoever opens it can choose this account's password. The present one works until then.
    </ConfirmDialog>
  );
}

function LinkToSend({ email, url, onClose }: { email: string; url: string; onClose: () => void }) {
  return (
    <ShownOnceDialog title={`Send this to ${email}`} onClose={onClose}>
      <Text size="sm">They choose their password there. It works once, within three days.</Text>
      <Snippet label="Password link" text={url} />
    </ShownOnceDialog>
  );
}
