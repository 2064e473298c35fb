import { TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import classes from "./Dashboard.module.css";
import { formatRange } from "./view/days";

export function Notice({ children }: { children: ReactNode }) {
  return (
    <p role="status" className={classes.notice}>
      <TriangleAlert size={15} />
      {children}
    </p>
  );
}

export function incompleteNotice(day: string): string {
  return `Counted from ${formatRange({ from: day, to: day })}. Older clicks are kept only as totals, which cannot be filtered.`;
}
