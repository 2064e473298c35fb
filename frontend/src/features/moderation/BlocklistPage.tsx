import { Badge, Button } from "@mantine/core";
import { useInterval } from "@mantine/hooks";
import { Ban, Plus } from "lucide-react";
import { useState } from "react";
import { useMutation } from "urql";
import { useFreshQuery } from "@/api/useFreshQuery";
import { ConfirmDialog } from "@/ui/ConfirmDialog";
import { countOf } from "@/ui/format";
import { Moment } from "@/ui/Moment";
import { Page } from "@/ui/Page";
import { PagedRecords } from "@/ui/PagedRecords";
import { RecordRow } from "@/ui/Records";
import { useRecordsSearch } from "@/ui/recordsSearch";
import { EmptyState } from "@/ui/states";
import { BlockDialog } from "./BlockDialog";
import { type BlockedHost, Blocklist, HostUnblock } from "./operations";

export function BlocklistPage() {
  const [{ q, after }] = useRecordsSearch();
  const hosts = useFreshQuery({ query: Blocklist, variables: { q, after } });
  const [, unblock] = useMutation(HostUnblock);
  const [isAdding, setAdding] = useState(false);
  const [removing, setRemoving] = useState<BlockedHost | null>(null);
  useInterval(() => hosts.data?.page.nodes.some((host) => !host.isApplied) && hosts.retry(), 2000, {
    autoInvoke: true,
  });
  const empty = (
    <EmptyState icon={Ban} title="No host is blocked">
      A block covers existing links too, with their rules, splits and fallbacks.
    </EmptyState>
  );

  return (
    <Page
      title="Blocklist"
      description="Hosts that no link on this server may lead to."
      actions={
        <Button leftSection={<Plus size={16} />} onClick={() => setAdding(true)}>
          Block hosts
        </Button>
      }
    >
      <PagedRecords
        label="Blocked hosts"
        page={hosts.data?.page}
        loading={hosts}
        searchBy="Search by host"
        empty={empty}
      >
        {(host) => (
          <RecordRow
            key={host.id}
            title={host.host}
            badges={!host.isApplied && <Badge color="yellow">Searching links</Badge>}
            actions={
              <Button
                variant="default"
                size="xs"
                aria-label={`Unblock ${host.host}`}
                onClick={() => setRemoving(host)}
              >
                Unblock
              </Button>
            }
          >
            {host.reason && <div>{host.reason}</div>}
            <div>
              {countOf(host.bannedLinks, "link")} banned · Blocked <Moment at={host.createdAt} ago />
            </div>
          </RecordRow>
        )}
      </PagedRecords>
      {isAdding && <BlockDialog onClose={() => setAdding(false)} />}
      {removing && (
        <ConfirmDialog
          title={`Unblock ${removing.host}?`}
          action="Unblock"
          isDestructive={false}
          send={() => unblock({ id: removing.id })}
          onClose={() => setRemoving(null)}
        >
          The links that were banned only because of it will work again.
        </ConfirmDialog>
      )}
    </Page>
  );
}
