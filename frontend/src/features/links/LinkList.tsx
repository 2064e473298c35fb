import { Alert, Paper } from "@mantine/core";
import { getRouteApi, useNavigate } from "@tanstack/react-router";
import { SearchX, Signpost } from "lucide-react";
import { useState } from "react";
import { describeError } from "@/api/errors";
import { useLiveQuery } from "@/api/useLiveQuery";
import { EmptyState, ErrorState, LoadingState } from "@/ui/states";
import { DeleteLinkDialog } from "./DeleteLinkDialog";
import { EditLinkDialog } from "./EditLinkDialog";
import classes from "./LinkList.module.css";
import { LinkPager } from "./LinkPager";
import { LinkRow } from "./LinkRow";
import { LinkSearch } from "./LinkSearch";
import { type Link, Links, touchesLinks } from "./operations";

const route = getRouteApi("/shell/");

export function LinkList() {
  const { q, after } = route.useSearch();
  const navigate = useNavigate();
  const [{ data, error }, refetch] = useLiveQuery({
    query: Links,
    variables: { search: q?.trim(), after },
    context: touchesLinks,
  });
  const [editing, setEditing] = useState<Link | null>(null);
  const [deleting, setDeleting] = useState<Link | null>(null);

  return (
    <Paper withBorder className={classes.list}>
      <div className={classes.toolbar}>
        <LinkSearch
          value={q ?? ""}
          onChange={(text) => navigate({ to: "/", search: { q: text || undefined }, replace: true })}
        />
      </div>
      {!data && (error ? <ErrorState error={error} onRetry={refetch} /> : <LoadingState />)}
      {data && error && (
        <Alert color="yellow" radius={0} p="sm">
          This list may be out of date. {describeError(error)}
        </Alert>
      )}
      {data?.links.nodes.length === 0 && <NoLinks search={q} isFirstPage={!after} />}
      <ul aria-label="Links">
        {data?.links.nodes.map((link) => (
          <LinkRow key={link.id} link={link} onEdit={setEditing} onDelete={setDeleting} />
        ))}
      </ul>
      <LinkPager olderCursor={data?.links.pageInfo.hasNextPage ? data.links.pageInfo.endCursor : null} />
      {editing && <EditLinkDialog link={editing} onClose={() => setEditing(null)} />}
      {deleting && <DeleteLinkDialog link={deleting} onClose={() => setDeleting(null)} />}
    </Paper>
  );
}

function NoLinks({ search, isFirstPage }: { search?: string; isFirstPage: boolean }) {
  if (!isFirstPage)
    return (
      <EmptyState icon={Signpost} title="No older links">
        You have reached the end of the list.
      </EmptyState>
    );
  if (search)
    return (
      <EmptyState icon={SearchX} title="No links match">
        Nothing was found for “{search}”. Try fewer or other words.
      </EmptyState>
    );
  return (
    <EmptyState icon={Signpost} title="No links yet">
      Paste a URL above to make your first. Its clicks will show here as they happen.
    </EmptyState>
  );
}
