import { Group, Pill, Select, Stack } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { useState } from "react";
import { useClient, useQuery } from "urql";
import { payloadOf } from "@/api/mutate";
import { notifyError, notifyWithUndo } from "@/ui/notify";
import {
  DomainGrant,
  DomainRevoke,
  type GrantedDomain,
  touchesDomains,
  WorkspaceChoices,
} from "./operations";

export function Grants({ domain: { id, host, grants } }: { domain: GrantedDomain }) {
  const client = useClient();
  const [typed, setTyped] = useState("");
  const [search] = useDebouncedValue(typed.trim(), 150);
  const [{ data }] = useQuery({ query: WorkspaceChoices, variables: { search } });
  const others = (data?.adminWorkspaces.nodes ?? []).filter(
    (workspace) => !grants.some(({ workspaceId }) => workspaceId === workspace.id),
  );

  const grant = (workspaceId: string) =>
    payloadOf(client.mutation(DomainGrant, { id, workspaceId }, touchesDomains));
  const revoke = (workspaceId: string) =>
    payloadOf(client.mutation(DomainRevoke, { id, workspaceId }, touchesDomains)).then(
      () =>
        notifyWithUndo(`Its links on ${host} keep working, but it can make no more.`, () =>
          grant(workspaceId),
        ),
      notifyError,
    );

  return (
    <Stack gap="xs">
      {grants.length > 0 && (
        <Group gap={6}>
          {grants.map(({ workspaceId, workspaceName }) => (
            <Pill
              key={workspaceId}
              size="md"
              withRemoveButton
              removeButtonProps={{
                "aria-label": `Take it from ${workspaceName}`,
                "aria-hidden": false,
                tabIndex: 0,
              }}
              onRemove={() => revoke(workspaceId)}
            >
              {workspaceName}
            </Pill>
          ))}
        </Group>
      )}
      <Select
        aria-label="Grant to a workspace"
        placeholder="Grant to a workspace"
        maw={320}
        searchable
        nothingFoundMessage="No other workspace matches."
        // Anyone can give a workspace any name, so its first member is shown too.
        data={others.map(({ id, name, members }) => ({
          value: id,
          label: `${name} (${members[0]?.email ?? "no members"})`,
        }))}
        filter={({ options }) => options}
        value={null}
        searchValue={typed}
        onSearchChange={setTyped}
        onChange={(workspaceId) => {
          setTyped("");
          if (workspaceId) grant(workspaceId).catch(notifyError);
        }}
      />
    </Stack>
  );
}
