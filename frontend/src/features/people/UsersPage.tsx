import { Badge, Button, Menu } from "@mantine/core";
import { Link } from "@tanstack/react-router";
import { UserPlus } from "lucide-react";
import { useState } from "react";
import { useViewer } from "@/api/session";
import { useFreshQuery } from "@/api/useFreshQuery";
import { Moment } from "@/ui/Moment";
import { Page } from "@/ui/Page";
import { PagedRecords } from "@/ui/PagedRecords";
import { RecordMenu, RecordRow } from "@/ui/Records";
import { useRecordsSearch } from "@/ui/recordsSearch";
import { type User, Users } from "./operations";
import { NewUserDialog, PasswordLinkDialog } from "./PasswordLinkDialogs";
import { AdminDialog, DeleteDialog, ReinstateDialog, SuspendDialog, TwoFactorDialog } from "./UserDialogs";

export function UsersPage() {
  const [{ q, after }] = useRecordsSearch();
  const users = useFreshQuery({ query: Users, variables: { q, after } });
  const [isCreating, setCreating] = useState(false);
  return (
    <Page
      title="Users"
      description="Everyone with an account on this server."
      actions={
        <Button leftSection={<UserPlus size={16} />} onClick={() => setCreating(true)}>
          New user
        </Button>
      }
    >
      <PagedRecords label="Users" page={users.data?.page} loading={users} searchBy="Search by email">
        {(user) => <UserRow key={user.id} user={user} />}
      </PagedRecords>
      {isCreating && <NewUserDialog onClose={() => setCreating(false)} />}
    </Page>
  );
}

function UserRow({ user }: { user: User }) {
  const isMe = useViewer().id === user.id;
  const [opened, setOpened] = useState<{ Dialog: typeof DeleteDialog } | null>(null);
  const open = (Dialog: typeof DeleteDialog) => () => setOpened({ Dialog });
  const badges = (
    <>
      {user.isAdmin && <Badge>Admin</Badge>}
      {user.hasTwoFactor && <Badge color="gray">Two-factor</Badge>}
      {user.suspendedAt && <Badge color="red">Suspended</Badge>}
    </>
  );
  const menu = (
    <RecordMenu name={user.email}>
      <Menu.Item renderRoot={(props) => <Link to="/server/links" search={{ q: user.email }} {...props} />}>
        See their links
      </Menu.Item>
      {!user.suspendedAt && <Menu.Item onClick={open(PasswordLinkDialog)}>Make a reset link</Menu.Item>}
      {user.hasTwoFactor && !isMe && (
        <Menu.Item onClick={open(TwoFactorDialog)}>Turn two-factor off</Menu.Item>
      )}
      <Menu.Item onClick={open(AdminDialog)}>{user.isAdmin ? "Remove as admin" : "Make an admin"}</Menu.Item>
      {!isMe && (
        <>
          <Menu.Divider />
          <Menu.Item onClick={open(user.suspendedAt ? ReinstateDialog : SuspendDialog)}>
            {user.suspendedAt ? "Reinstate" : "Suspend"}
          </Menu.Item>
          <Menu.Item c="var(--mantine-color-error)" onClick={open(DeleteDialog)}>
            Delete
          </Menu.Item>
        </>
      )}
    </RecordMenu>
  );
  return (
    <RecordRow title={user.email} badges={badges} actions={menu}>
      <div>
        Created <Moment at={user.createdAt} ago />
      </div>
      {opened && <opened.Dialog user={user} onClose={() => setOpened(null)} />}
    </RecordRow>
  );
}
