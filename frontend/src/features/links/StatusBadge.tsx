import { Badge } from "@mantine/core";
import type { Link } from "./operations";

const LOOKS: Record<Exclude<Link["status"], "ACTIVE">, { label: string; color: string }> = {
  PAUSED: { label: "Paused", color: "gray" },
  SCHEDULED: { label: "Scheduled", color: "accent" },
  EXPIRED: { label: "Expired", color: "gray" },
  USED_UP: { label: "Used up", color: "gray" },
  BANNED: { label: "Banned", color: "red" },
  DELETED: { label: "Deleted", color: "red" },
};

/** Only a link that does not redirect is marked. */
export function StatusBadge({ status }: { status: Link["status"] }) {
  if (status === "ACTIVE") return null;
  return (
    <Badge color={LOOKS[status].color} flex="none">
      {LOOKS[status].label}
    </Badge>
  );
}
