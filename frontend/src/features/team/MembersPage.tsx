import { ActionIcon, Badge, Button, NativeSelect, Paper } from "@mantine/core";
import { UserMinus, UserPlus } from "lucide-react";
import { useState } from "react";
import { useMutation } from "urql";
import { payloadOf } from "@/api/mutate";
import { refreshSession, useViewer } from "@/api/session";
import { useFreshQuery } from "@/api/useFreshQuery";
import { ConfirmDialog } from "@/ui/ConfirmDialog";
import { Moment } from "@/ui/Moment";
import { notify, notifyError } from "@/ui/notify";
import { Page } from "@/ui/Page";
import { RecordRow, Records } from "@/ui/Records";
import { InvitationsSection } from "./InvitationsSection";
import { InviteDialog } from "./InviteDialog";
import { LeaveSection } from "./LeaveSection";
import { type Member, MemberRemove, MemberRoleChange, Members } from "./operations";
import { ROLES, type Role } from "./roles";

const ROLE_OPTIONS = Object.entries(ROLES).map(([value, { label }]) => ({ value, label }));

export function MembersPage() {
  const { role, workspace } = useViewer();
  const members = useFreshQuery({ query: Members });
  const [isInviting, setInviting] = useState(false);
  const invite = (
    <Button leftSection={<UserPlus size={16} />} onClick={() => setInviting(true)}>
      Invite
    </Button>
  );

  return (
    <Page
      title="Members"
      description={`The people who share the links of ${workspace.name}.`}
      actions={role === "OWNER" && invite}
    >
      <Paper withBorder p="lg">
        <Records label="Members" items={members.data?.members} loading={members}>
          {(member) => <MemberRow key={member.userId} member={member} />}
        </Records>
      </Paper>
      {role === "OWNER" && <InvitationsSection />}
      {members.data && <LeaveSection isAlone={members.data.members.length === 1} />}
      {isInviting && <InviteDialog onClose={() => setInviting(false)} />}
    </Page>
  );
}

function MemberRow({ member: { userId, email, role, joinedAt, isSuspended } }: { member: Member }) {
  const viewer = useViewer();
  const isMe = userId === viewer.id;
  const [, changeRole] = useMutation(MemberRoleChange);
  const [, remove] = useMutation(MemberRemove);
  const [isRemoving, setRemoving] = useState(false);
  const [ownNewRole, setOwnNewRole] = useState<Role | null>(null);

  function choose(role: Role) {
    if (isMe) return setOwnNewRole(role);
    payloadOf(changeRole({ userId, role })).then(
      () => notify(`${email}: ${ROLES[role].label} from now on.`),
      notifyError,
    );
  }
  const controls = (
    <>
      <NativeSelect
        aria-label={`Role of ${email}`}
        data={ROLE_OPTIONS}
        value={role}
        onChange={(event) => choose(event.currentTarget.value as Role)}
      />
      <ActionIcon
        aria-label={`Remove ${email}`}
        style={{ visibility: isMe ? "hidden" : undefined }}
        onClick={() => setRemoving(true)}
      >
        <UserMinus size={16} />
      </ActionIcon>
    </>
  );
  return (
    <RecordRow
      title={email}
      badges={isMe ? <Badge>You</Badge> : isSuspended && <Badge color="red">Suspended</Badge>}
      actions={viewer.role === "OWNER" ? controls : ROLES[role].label}
    >
      <div>
        Joined <Moment at={joinedAt} ago />
      </div>
      {isRemoving && (
        <ConfirmDialog
          title={`Remove ${email}?`}
          action="Remove"
          send={() => remove({ userId })}
          onClose={() => setRemoving(false)}
        >
          They lose access at once, and their keys for this workspace are revoked. The links that they made
          will stay.
        </ConfirmDialog>
      )}
      {ownNewRole && (
        <ConfirmDialog
          title="Give up ownership?"
          action="Change my role"
          send={() => changeRole({ userId, role: ownNewRole })}
          onSuccess={() => refreshSession().then(() => setOwnNewRole(null), notifyError)}
          onClose={() => setOwnNewRole(null)}
        >
          Only another owner can give it back to you.
        </ConfirmDialog>
      )}
    </RecordRow>
  );
}
