import { Button } from "@mantine/core";
import { useState } from "react";
import { useMutation } from "urql";
import { refreshSession, useViewer } from "@/api/session";
import { ConfirmDialog } from "@/ui/ConfirmDialog";
import { notifyError } from "@/ui/notify";
import { Section } from "@/ui/Page";
import { WorkspaceDelete, WorkspaceLeave } from "./operations";

const LEAVE = {
  action: "Leave",
  description: "Your links stay in it, and your keys for it are revoked.",
  warning: "You will need a new invitation to come back.",
};
const DELETE = {
  action: "Delete",
  description: "Only a workspace that has never had a link can be deleted.",
  warning: "Its settings, keys and invitations go with it.",
};

/** A workspace's only member cannot leave it, so they are offered the other way out. */
export function LeaveSection({ isAlone }: { isAlone: boolean }) {
  const { workspace, role } = useViewer();
  const isDeleting = isAlone && role === "OWNER";
  const { action, description, warning } = isDeleting ? DELETE : LEAVE;
  const [, send] = useMutation(isDeleting ? WorkspaceDelete : WorkspaceLeave);
  const [isAsking, setAsking] = useState(false);
  return (
    <Section
      title={`${action} this workspace`}
      description={description}
      actions={
        <Button variant="default" onClick={() => setAsking(true)}>
          {action}
        </Button>
      }
    >
      {isAsking && (
        <ConfirmDialog
          title={`${action} ${workspace.name}?`}
          action={`${action} workspace`}
          send={() => send({})}
          onSuccess={() => refreshSession().catch(notifyError)}
          onClose={() => setAsking(false)}
        >
          {warning}
        </ConfirmDialog>
      )}
    </Section>
  );
}
