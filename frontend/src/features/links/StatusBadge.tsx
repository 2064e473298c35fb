import { Badge } from "@mantine/core";
import type { Link } from "./operations";
import { STATUSES } from "./search";

const LABELS = { ...STATUSES, DELETED: "In the bin" };
const COLORS = {
  ACTIVE: "accent",
  PAUSED: "yellow",
  SCHEDULED: "yellow",
  EXPIRED: "gray",
  USED_UP: "gray",
  BANNED: "red",
  DELETED: "gray",
};

/** An active link whose destination is broken still redirects, but that is the news about it. */
export function StatusBadge({ link }: { link: Pick<Link, "status" | "brokenAt"> }) {
  const isBroken = link.status === "ACTIVE" && link.brokenAt !== null;
  return (
    <Badge color={isBroken ? "red" : COLORS[link.status]} flex="none">
      {isBroken ? "Broken" : LABELS[link.status]}
    </Badge>
  );
}
