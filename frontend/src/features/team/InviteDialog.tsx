import { Radio, Stack, Text } from "@mantine/core";
import { useState } from "react";
import { useMutation, useQuery } from "urql";
import type { ResultOf } from "@/api/graphql";
import { useViewer } from "@/api/session";
import { SignInOptions } from "@/features/auth/operations";
import { EmailInput } from "@/ui/EmailInput";
import { FormDialog } from "@/ui/FormDialog";
import { ShownOnceDialog } from "@/ui/ShownOnceDialog";
import { Snippet } from "@/ui/Snippet";
import { useApiForm } from "@/ui/useApiForm";
import { InvitationCreate } from "./operations";
import { ROLES, type Role } from "./roles";

export function InviteDialog({ onClose }: { onClose: () => void }) {
  const { isAdmin } = useViewer();
  const options = useQuery({ query: SignInOptions })[0].data?.signInOptions;
  const [, invite] = useMutation(InvitationCreate);
  const [made, setMade] = useState<ResultOf<typeof InvitationCreate>["payload"] | null>(null);
  const form = useApiForm({
    initialValues: { email: "", role: "EDITOR" as Role },
    send: (input) => invite({ input }),
    onSuccess: (payload) => setMade(payload),
  });

  if (made) {
    const makesAccounts = options?.invitedSignUp && (isAdmin || options.sendsMail || options.singleSignOn);
    return (
      <ShownOnceDialog title={`${made.invitation?.email} is invited`} onClose={onClose}>
        <Text size="sm">
          {options?.sendsMail
            ? "An email is on its way. You can also send them this link."
            : "Send them this link."}{" "}
          It works once, within seven days.
        </Text>
        <Snippet label="Invitation link" text={made.url ?? ""} />
        {!makesAccounts && (
          <Text size="sm" c="dimmed">
            If they have no account yet, an admin of this server must create one first.
          </Text>
        )}
      </ShownOnceDialog>
    );
  }
  return (
    <FormDialog title="Invite someone" action="Invite" form={form} onClose={onClose}>
      <EmailInput data-autofocus {...form.field("email")} />
      <Radio.Group label="Role" {...form.field("role")}>
        <Stack gap="sm" my={4}>
          {Object.entries(ROLES).map(([role, words]) => (
            <Radio key={role} value={role} {...words} />
          ))}
        </Stack>
      </Radio.Group>
    </FormDialog>
  );
}
