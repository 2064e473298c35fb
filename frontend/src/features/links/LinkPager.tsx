import { Button } from "@mantine/core";
import { getRouteApi, useLocation, useNavigate } from "@tanstack/react-router";
import { ChevronLeft, ChevronRight } from "lucide-react";
import classes from "./LinkList.module.css";

const route = getRouteApi("/shell/");

export function LinkPager({ olderCursor }: { olderCursor: string | null }) {
  const { q, after } = route.useSearch();
  const { newerCursors = [] } = useLocation().state;
  const navigate = useNavigate();
  if (!after && !olderCursor) return null;

  const go = (cursor: string | undefined, before: typeof newerCursors) =>
    navigate({ to: "/", search: { q, after: cursor }, state: { newerCursors: before } });

  return (
    <nav aria-label="Pages" className={classes.pager}>
      <Button
        variant="default"
        leftSection={<ChevronLeft size={16} />}
        disabled={!after}
        onClick={() => go(newerCursors.at(-1), newerCursors.slice(0, -1))}
      >
        Newer
      </Button>
      <Button
        variant="default"
        rightSection={<ChevronRight size={16} />}
        disabled={!olderCursor}
        onClick={() => go(olderCursor ?? undefined, [...newerCursors, after])}
      >
        Older
      </Button>
    </nav>
  );
}
