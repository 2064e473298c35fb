import { Button, Group, Paper, Stack, TextInput } from "@mantine/core";
import { useDebouncedCallback } from "@mantine/hooks";
import { Search } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import { type Loading, Records } from "./Records";
import { useRecordsSearch } from "./recordsSearch";
import { EmptyState } from "./states";

type Props<Item> = {
  label: string;
  page: { nodes: readonly Item[]; pageInfo: { hasNextPage: boolean; endCursor: string | null } } | undefined;
  loading: Loading;
  /** The search field's label. Without one, there is no field. */
  searchBy?: string;
  filter?: ReactNode;
  empty?: ReactNode;
  children: (item: Item) => ReactNode;
};

/** A card of records, newest first, whose search and page are in the address. */
export function PagedRecords<Item>({ label, page, loading, searchBy, filter, empty, children }: Props<Item>) {
  const [search, change] = useRecordsSearch();
  const noMatch = (
    <EmptyState icon={Search} title="Nothing found">
      Nothing here matches.
    </EmptyState>
  );
  const next = page?.pageInfo.hasNextPage ? page.pageInfo.endCursor : null;
  return (
    <Stack gap="sm">
      {searchBy && (
        <Group gap="sm">
          <SearchField label={searchBy} />
          {filter}
        </Group>
      )}
      <Paper withBorder p="lg">
        <Records
          label={label}
          items={page?.nodes}
          loading={loading}
          empty={(!search.q && !search.only && empty) || noMatch}
        >
          {children}
        </Records>
      </Paper>
      {(search.after || next) && (
        <Group justify="flex-end" gap="sm">
          <Button variant="default" disabled={!search.after} onClick={() => change({})}>
            Newest
          </Button>
          <Button variant="default" disabled={!next} onClick={() => change({ after: next ?? undefined })}>
            Older
          </Button>
        </Group>
      )}
    </Stack>
  );
}

function SearchField({ label }: { label: string }) {
  const [{ q = "" }, change] = useRecordsSearch();
  const search = useDebouncedCallback((text: string) => change({ q: text.trim() || undefined }), 250);
  const field = useRef<HTMLInputElement>(null);
  useEffect(() => {
    if (field.current && field.current !== document.activeElement) field.current.value = q;
  }, [q]);
  return (
    <TextInput
      ref={field}
      type="search"
      aria-label={label}
      placeholder={label}
      leftSection={<Search size={16} />}
      flex="1 1 14rem"
      onChange={(event) => search(event.currentTarget.value)}
    />
  );
}
