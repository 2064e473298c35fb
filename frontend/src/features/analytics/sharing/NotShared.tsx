import { Link2Off } from "lucide-react";
import { EmptyState } from "@/ui/states";

export function NotShared() {
  return (
    <EmptyState icon={Link2Off} title="This report is not shared">
      Its address was revoked, or is not whole. Ask whoever sent it for a new one.
    </EmptyState>
  );
}
