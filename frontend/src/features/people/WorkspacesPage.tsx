import { Badge, Menu } from "@mantine/core";
import { Link } from "@tanstack/react-router";
import { useState } from "react";
import { useMutation } from "urql";
import { useFreshQuery } from "@/api/useFreshQuery";
import { EmailInput } from "@/ui/EmailInput";
import { FormDialog } from "@/ui/FormDialog";
import { countOf } from "@/ui/format";
import { Moment } from "@/ui/Moment";
import { Page } from "@/ui/Page";
import { PagedRecords } from "@/ui/PagedRecords";
import { RecordMenu, RecordRow } from "@/ui/Records";
import { useRecordsSearch } from "@/ui/recordsSearch";
import { useApiForm } from "@/ui/useApiForm";
import { type Workspace, WorkspaceOwnerAppoint, Workspaces } from "./operations";

export function WorkspacesPage() {
  const [{ q, after }] = useRecordsSearch();
  const workspaces = useFreshQuery({ query: Workspaces, variables: { q, after } });
  return (
    <Page title="Workspaces" description="Every workspace on this server, and who owns it.">
      <PagedRecords
        label="Workspaces"
        page={workspaces.data?.page}
        loading={workspaces}
        searchBy="Search by name"
      >
        {(workspace) => <WorkspaceRow key={workspace.id} workspace={workspace} />}
      </PagedRecords>
    </Page>
  );
}

function WorkspaceRow({ workspace }: { workspace: Workspace }) {
  const { id, name, members, createdAt } = workspace;
  const [isAppointing, setAppointing] = useState(false);
  const owners = members.filter(({ role }) => role === "OWNER").map(({ email }) => email);
  const menu = (
    <RecordMenu name={name}>
      <Menu.Item
        renderRoot={(props) => <Link to="/server/links" search={{ only: `workspace-${id}` }} {...props} />}
      >
        See its links
      </Menu.Item>
      <Menu.Item onClick={() => setAppointing(true)}>Appoint an owner</Menu.Item>
    </RecordMenu>
  );
  return (
    <RecordRow
      title={name}
      badges={owners.length === 0 && <Badge color="yellow">No owner</Badge>}
      actions={menu}
    >
      {owners.length > 0 && <div>Owned by {owners.join(", ")}</div>}
      <div>
        {countOf(members.length, "member")} · Created <Moment at={createdAt} ago />
      </div>
      {isAppointing && <AppointDialog workspace={workspace} onClose={() => setAppointing(false)} />}
    </RecordRow>
  );
}

function AppointDialog({ workspace: { id, name }, onClose }: { workspace: Workspace; onClose: () => void }) {
  const [, appoint] = useMutation(WorkspaceOwnerAppoint);
  const form = useApiForm({
    initialValues: { email: "" },
    send: ({ email }) => appoint({ id, email }),
    onSuccess: onClose,
  });
  return (
    <FormDialog title={`Appoint an owner of ${name}`} action="Appoint" form={form} onClose={onClose}>
      <EmailInput
        description="Of someone who has an account. The workspace's audit log will show it."
        data-autofocus
        {...form.field("email")}
      />
    </FormDialog>
  );
}
