import { Checkbox, Text } from "@mantine/core";
import { useMutation } from "urql";
import { refreshSession, useViewer } from "@/api/session";
import { ConfirmDialog } from "@/ui/ConfirmDialog";
import { FormDialog } from "@/ui/FormDialog";
import { notifyError } from "@/ui/notify";
import { useApiForm } from "@/ui/useApiForm";
import {
  type User,
  UserAdminSet,
  UserDelete,
  UserReinstate,
  UserSuspend,
  UserTwoFactorReset,
} from "./operations";

export type UserDialogProps = { user: User; onClose: () => void };

export function SuspendDialog({ user, onClose }: { user: Pick<User, "id" | "email">; onClose: () => void }) {
  const [, suspend] = useMutation(UserSuspend);
  const form = useApiForm({
    initialValues: { banLinks: true },
    send: ({ banLinks }) => suspend({ id: user.id, banLinks }),
    onSuccess: onClose,
  });
  return (
    <FormDialog title={`Suspend ${user.email}?`} action="Suspend" isDestructive form={form} onClose={onClose}>
      <Text size="sm">
        They are signed out at once, and their keys stop working until you reinstate them.
      </Text>
      <Checkbox
        label="Ban every link that they made"
        description="In shared workspaces too."
        {...form.field("banLinks", { type: "checkbox" })}
      />
    </FormDialog>
  );
}

export function ReinstateDialog({ user, onClose }: UserDialogProps) {
  const [, reinstate] = useMutation(UserReinstate);
  return (
    <ConfirmDialog
      title={`Reinstate ${user.email}?`}
      action="Reinstate"
      isDestructive={false}
      send={() => reinstate({ id: user.id })}
      onClose={onClose}
    >
      They can sign in again. Their keys, and the links that were banned with them, work again.
    </ConfirmDialog>
  );
}

export function AdminDialog({ user, onClose }: UserDialogProps) {
  const isMe = useViewer().id === user.id;
  const [, setAdmin] = useMutation(UserAdminSet);
  const { id, email, isAdmin } = user;
  return (
    <ConfirmDialog
      title={isAdmin ? `Remove ${email} as admin?` : `Make ${email} an admin?`}
      action={isAdmin ? "Remove as admin" : "Make an admin"}
      isDestructive={isAdmin}
      send={() => setAdmin({ id, isAdmin: !isAdmin })}
      onSuccess={isMe ? () => refreshSession().catch(notifyError) : onClose}
      onClose={onClose}
    >
      An admin sees every link, manages every user and can join any workspace.
    </ConfirmDialog>
  );
}

export function TwoFactorDialog({ user, onClose }: UserDialogProps) {
  const [, reset] = useMutation(UserTwoFactorReset);
  return (
    <ConfirmDialog
      title={`Turn two-factor off for ${user.email}?`}
      action="Turn off"
      send={() => reset({ id: user.id })}
      onClose={onClose}
    >
      Their password alone will sign them in. Be sure that it is they who asked.
    </ConfirmDialog>
  );
}

export function DeleteDialog({ user, onClose }: UserDialogProps) {
  const [, remove] = useMutation(UserDelete);
  return (
    <ConfirmDialog
      title={`Delete ${user.email}?`}
      action="Delete"
      send={() => remove({ id: user.id })}
      onClose={onClose}
    >
      Their account and keys are gone for good. Their workspaces stay, and their links go on working.
    </ConfirmDialog>
  );
}
