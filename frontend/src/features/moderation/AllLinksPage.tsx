import { NativeSelect } from "@mantine/core";
import { Link2 } from "lucide-react";
import { useFreshQuery } from "@/api/useFreshQuery";
import { Page } from "@/ui/Page";
import { PagedRecords } from "@/ui/PagedRecords";
import { useRecordsSearch } from "@/ui/recordsSearch";
import { EmptyState } from "@/ui/states";
import { AdminLinkRow } from "./AdminLinkRow";
import { AllLinks } from "./operations";

export function AllLinksPage() {
  const [{ q, only = "", after }, change] = useRecordsSearch();
  const workspaceId = only.match(/^workspace-(\d+)$/)?.[1];
  const links = useFreshQuery({
    query: AllLinks,
    variables: { q, after, workspaceId, banned: only === "banned" || null },
  });
  const views = [
    { value: "", label: "All links" },
    { value: "banned", label: "Banned" },
    ...(workspaceId ? [{ value: only, label: "One workspace" }] : []),
  ];
  const filter = (
    <NativeSelect
      aria-label="Show"
      data={views}
      value={only}
      onChange={(event) => change({ only: event.currentTarget.value || undefined })}
    />
  );
  const empty = (
    <EmptyState icon={Link2} title="No links yet">
      Links from every workspace will show here.
    </EmptyState>
  );

  return (
    <Page title="All links" description="From every workspace, with everywhere that each can lead.">
      <PagedRecords
        label="All links"
        page={links.data?.page}
        loading={links}
        searchBy="Short link, destination or email"
        filter={filter}
        empty={empty}
      >
        {(link) => <AdminLinkRow key={link.id} link={link} />}
      </PagedRecords>
    </Page>
  );
}
