import { Badge } from "@mantine/core";
import type { Import } from "./operations";

const STATES: Record<Import["state"], [label: string, color: string]> = {
  UPLOADING: ["Not uploaded", "gray"],
  CHECKING: ["Checking", "yellow"],
  CHECKED: ["Waiting for you", "yellow"],
  IMPORTING: ["Importing", "yellow"],
  DONE: ["Done", "accent"],
  FAILED: ["Failed", "red"],
  CANCELLED: ["Cancelled", "gray"],
};

export function StateBadge({ state }: { state: Import["state"] }) {
  const [label, color] = STATES[state];
  return (
    <Badge color={color} flex="none">
      {label}
    </Badge>
  );
}
