import { Button } from "@mantine/core";
import { Link } from "@tanstack/react-router";
import { Bot, CalendarSearch, MousePointerClick } from "lucide-react";
import { countOf } from "@/ui/format";
import { EmptyState } from "@/ui/states";
import type { Report } from "../operations";
import { isOneLink, type Source } from "../source";
import { useView } from "../view/useView";

type Props = { report: Report; source: Source };

/** Stands in for a chart of nothing, and says what to do next. */
export function NoClicks({ report, source }: Props) {
  const { view, show, change } = useView();
  if (report.botClicks > 0) {
    const action = <Button onClick={() => show("botClicks")}>See the bots</Button>;
    return (
      <EmptyState icon={Bot} title="Only bots so far" action={action}>
        {countOf(report.botClicks, "visit")} came from a program, such as curl or a link preview. These never
        count as clicks.
      </EmptyState>
    );
  }
  if (report.earliestDay && view.period !== "all") {
    const action = <Button onClick={() => change({ period: "all" })}>Show all time</Button>;
    return (
      <EmptyState icon={CalendarSearch} title="No clicks in these days" action={action}>
        There were visits at other times.
      </EmptyState>
    );
  }
  const action = !isOneLink(source) && (
    <Button component={Link} to="/">
      Go to your links
    </Button>
  );
  return (
    <EmptyState icon={MousePointerClick} title="No clicks yet" action={action}>
      Open {isOneLink(source) ? "the" : "a"} short link, or send it to someone. Each click shows up here with
      its source, place and device.
    </EmptyState>
  );
}
