import { Button } from "@mantine/core";
import { X } from "lucide-react";
import { useQuery } from "urql";
import { LinkCreators } from "../operations";
import { type LinksSearch, STATUSES, tagsOf } from "../search";
import classes from "./LinkList.module.css";
import { useLinksSearch } from "./useLinksSearch";

export function ActiveFilters() {
  const [search, change] = useLinksSearch();
  const { status, domain, creator, broken } = search;
  const [{ data }] = useQuery({ query: LinkCreators, pause: !creator });
  const tags = tagsOf(search);
  const filters: [label: string | undefined, without: LinksSearch][] = [
    [status && STATUSES[status], { status: undefined }],
    ...tags.map((tag): [string, LinksSearch] => [
      `Tag: ${tag}`,
      { tag: tags.filter((other) => other !== tag) },
    ]),
    [domain && `Domain: ${domain}`, { domain: undefined }],
    [
      creator && `By ${data?.linkCreators.find(({ id }) => id === creator)?.email ?? "someone"}`,
      { creator: undefined },
    ],
    [broken && "Broken", { broken: undefined }],
  ];
  const active = filters.filter(([label]) => label);
  if (active.length === 0) return null;

  return (
    <div className={classes.filters}>
      {active.map(([label, without]) => (
        <Button
          key={label}
          aria-label={`Remove the filter ${label}`}
          variant="light"
          size="compact-sm"
          maw="100%"
          rightSection={<X size={14} />}
          onClick={() => change(without)}
        >
          <span className="truncate">{label}</span>
        </Button>
      ))}
    </div>
  );
}
