import { CalendarClock, Gauge, Lock, type LucideIcon, Route, Split } from "lucide-react";
import { countOf } from "@/ui/format";
import { formatAgo } from "@/ui/time";
import type { Link } from "./operations";
import classes from "./Traits.module.css";

type Marked = Pick<Link, "hasPassword" | "expiresAt" | "status" | "maxClicks" | "rules" | "variants">;

/** Marks for whatever makes a link more than a plain redirect. */
export function Traits({ link }: { link: Marked }) {
  const traits: [LucideIcon, string | false][] = [
    [Lock, link.hasPassword && "Has a password"],
    [
      CalendarClock,
      link.expiresAt !== null && link.status !== "EXPIRED" && `Expires ${formatAgo(link.expiresAt)}`,
    ],
    [Gauge, link.maxClicks !== null && `Limited to ${countOf(link.maxClicks, "click")}`],
    [Route, link.rules.length > 0 && `Has ${countOf(link.rules.length, "rule")}`],
    [Split, link.variants.length > 0 && `Split ${link.variants.length} ways`],
  ];
  return traits.map(
    ([Icon, label]) =>
      label && (
        <span key={label} role="img" aria-label={label} title={label} className={classes.trait}>
          <Icon size={14} />
        </span>
      ),
  );
}
