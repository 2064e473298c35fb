import { Badge } from "@mantine/core";
import type { Link } from "./operations";

/** Only a link that does not redirect is marked. */
export function StatusBadge({ status }: { status: Link["status"] }) {
  if (status === "ACTIVE") return null;
  return (
    <Badge color={status === "SCHEDULED" ? "accent" : "gray"} flex="none">
      {status.charAt(0) + status.slice(1).toLowerCase().replaceAll("_", " ")}
    </Badge>
  );
}
